"""Random play in barkrules and in its peers. Each function plays a game and counts decisions."""

from random import choice

from catanatron import Color, Game, RandomPlayer
from rlcard.games.uno.game import UnoGame
from timing import fresh_seed


def barkrules_games(rules, players=4):
    def play():
        game = rules.new_game(players=players, seed=fresh_seed())
        decisions = 0
        while not game.over:
            game.play(choice(game.options))
            decisions += 1
        return decisions

    return play


def catan(most=None):
    game = Game([RandomPlayer(color) for color in Color], seed=fresh_seed())
    decisions = 0
    while game.winning_color() is None and game.state.num_turns < 1000 and decisions != most:
        game.execute(choice(game.state.playable_actions))
        decisions += 1
    return game, decisions


def catanatron_game():
    return catan()[1]


def uno_game():
    game = UnoGame(num_players=4)
    game.init_game()
    decisions = 0
    while not game.is_over():
        game.step(choice(game.get_legal_actions()))
        decisions += 1
    return decisions


def game_in_round(rules, round_, players=4):
    game = rules.new_game(players=players, seed=fresh_seed())
    while game.round < round_ and not game.over:
        game.play(choice(game.options))
    return game


def copies(games):
    def copy_each():
        for game in games:
            game.copy()
        return len(games)

    return copy_each
