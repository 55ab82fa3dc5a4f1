import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

import barkrules

TO_THE_END = "1\n" * 600
THROUGH_SETUP = "1\n" * 4
DUEL = "--players", "2", "--seed", "3", "--bot", "random"
TERMINAL = {"TTY_COMPATIBLE": "1", "TERM": "xterm", "NO_COLOR": "1"}


@pytest.fixture
def play(run):
    def call(*arguments, typing="", env=None):
        environment = {"COLUMNS": "80", "FORCE_COLOR": None, **(env or {})}
        return run("play", *arguments, input=typing, env=environment)

    return call


def saved(name="barkrules-save.json", *packs):
    return barkrules.load(*packs).restore(Path(name).read_text())


def test_a_person_plays_to_the_score_table_in_80_columns(play):
    result = play(
        "five_boroughs", "double_dogs", "--players", "1", "--seed", "1", typing=TO_THE_END
    )
    assert result.exit_code == 0
    assert max(map(cell_len, result.stdout.splitlines())) <= 80
    for generic in "Helper: Upper Manhattan", "Item Row", "Rivals", "Dogs collected", "Total":
        assert generic in result.stdout
    assert not list(Path().iterdir())


def test_bots_alone_need_no_input_and_a_seed_repeats(play):
    call = "--people", "0", "--players", "5", "--seed", "2", "--bot", "random"
    result = play(*call)
    assert result.exit_code == 0
    assert "Round 17 begins." in result.stdout
    assert " win" in result.stdout.splitlines()[-1]
    assert max(map(cell_len, result.stdout.splitlines())) <= 80
    assert play(*call).stdout == result.stdout


@pytest.mark.parametrize(
    "call",
    [
        "--players 6",
        "--players 2 --people 3",
        "--players 3 --seats person,random",
        "--people 1 --seats person",
        "--seats person,person,person,person,person,person",
        "--setting difficulty",
        "--setting difficulty=silly",
        "--resume nowhere.json",
        "--bot nobody",
    ],
)
def test_a_wrong_call(play, call):
    assert play(*call.split()).exit_code == 2


def test_a_setting_reaches_the_game(play):
    play("--players", "1", "--setting", "difficulty=expert")
    assert saved().view(0).settings["base:difficulty"] == "expert"


def test_slips_change_nothing(play):
    slips = [
        "",
        "0",
        "99",
        "-1",
        "²",
        "z9",
        "j8",
        "[/red]",
        "\x1b[A",
        "9" * 5000,
        "why a.b",
        "hlep",
    ]
    slips += ["why \0", "card", "save \0", "save no/such/folder", "save .", "undo"]
    typing = (THROUGH_SETUP + "\n".join(slips)).encode() + b"\n\xff\xfe\n"
    result = play(*DUEL, typing=typing)
    assert result.exit_code == 0
    assert "Did you mean `help`?" in result.stdout
    assert "\x1b" not in result.stdout
    play(*DUEL, typing=THROUGH_SETUP)
    assert saved().save() == saved("barkrules-save-2.json").save()


def test_a_space_or_a_word_will_do_for_a_number(play):
    play(*DUEL, typing="WE\n1\n1\n1\n")
    game = saved()
    space = game.options[-1].space
    result = play("--resume", "barkrules-save.json", typing=f" {space.upper()} \r\n")
    assert "chooses: west" in game.log(0)[0].text
    assert f"@1 {game.prompt}" in result.stdout
    moves = [entry for entry in saved().log(0) if entry.key == "move" and entry.seat == 0]
    assert moves[0].target == space


def test_where_numbers_are_chosen_a_number_means_itself(play, pack):
    pack('rule bid { on game.setup { choose n from [7, 1] by first_walker "How many?"\n'
         "first_walker.tips += n } }")  # fmt: skip
    play("mine", *DUEL, typing=THROUGH_SETUP + "1\n")
    assert saved("barkrules-save.json", "mine").view(0).walkers[0].tips == 1


def test_the_commands(play):
    result = play(
        *DUEL, typing=THROUGH_SETUP + "help\nmap\ncard aku\nwhy\nwhy j8\nscore\nquit\n1\n"
    )
    _, help_, map_, card, why, why_not, score, _ = result.stdout.split("Walker 1> ")[4:]
    assert "save [FILE]" in help_
    assert "Lincoln Square" in map_
    assert "speed 3, length 4, $17" in card
    assert "Distance: " in why
    assert "Move to j8: " in why_not
    assert "Total" in score


def answers(play, *lines, packs=()):
    """What each line is answered in the first turn, and then the rest of the output."""
    typing = THROUGH_SETUP + "".join(f"{line}\n" for line in lines)
    said = play(*packs, *DUEL, typing=typing).stdout.split("Walker 1> ")[5:]
    return [" ".join(each.partition("\n")[2].split()) for each in said]


def test_rules_come_from_the_cards_of_this_game(play, pack):
    pack(
        'rule nap { text: "All doze.", rounds: 3..5, modify move.distance -= 1 }\n'
        'rule crowd { text: "Only for five.", players: [5], modify move.distance -= 1 }\n'
        "remove rule tips"
    )
    rules, _ = answers(play, "rules", packs=["mine"])
    assert rules.index("Roll") < rules.index("Move") < rules.index("Action") < rules.index("Track")
    assert "Nap Rounds 3 to 5: All doze." in rules
    assert "17 rounds" in rules
    assert "Only for five" not in rules
    assert "A tip is worth" not in rules


def test_card_answers_for_words_that_are_no_cards_name(play):
    asked = "card treats", "card STARS", "rules late", "card market", "card (", "card"
    treats, stars, late, market, *nothing, _ = answers(play, *asked)
    assert "accepts any company" in treats
    assert "Pet Shop:" in treats
    assert stars.index("Second Star") < stars.index("Third Star") < stars.index("Fifth Star")
    assert "earns no tips" in late
    assert "Reviews:" in late
    assert "Competition:" in market
    assert nothing[1].startswith("Type `card`")


def test_log_tells_again_what_the_person_may_know(play, base_rules):
    recent, set_up, whole, wrong, _ = answers(play, "log", "log 0", "log all", "log 99")
    assert "Round 1 begins." in recent
    assert "Round 1" not in set_up
    assert whole.startswith(set_up)
    own, other = (base_rules.name(saved().view(s).walkers[s].goals[0]) for s in (0, 1))
    assert own in whole
    assert other not in whole
    assert wrong.startswith("Type `log`")


def test_a_hint_names_a_key_and_changes_nothing(play):
    hint, again, _ = answers(play, "hint", "hint")
    play(*DUEL, typing=THROUGH_SETUP)
    assert hint == again
    assert saved().save() == saved("barkrules-save-2.json").save()
    key, space = re.match(r"A bot would type (\d+): Move to (\w+)", hint).groups()
    assert f" to {space} " in answers(play, key)[0].partition("Walker 1 moves")[2][:50]


def test_undo_takes_back_a_move_but_not_a_roll(play, base_rules, play_on):
    game = base_rules.new_game(2, seed=3)
    play_on(game, until=lambda game: game.seat == 0 and game.view(0).phase == "action")
    Path("game.json").write_text(game.save())
    result = play("--resume", "game.json", typing="undo\nundo\n")
    assert result.stdout.count("Taken back.") == result.stdout.count("nothing to take back") == 1
    assert saved().view(0).phase == "move"


def test_the_end_of_input_says_how_to_resume(play):
    result = play("double_dogs", "--seats", "random,person", typing=THROUGH_SETUP)
    again = shlex.split(result.stdout.splitlines()[-1])
    assert "Final score" in play(*again[2:], typing=TO_THE_END).stdout


def test_resuming_finds_the_packs_and_notices_an_edit(play, pack):
    play("double_dogs", pack("goal nest_egg { score 3 }"))
    assert play("--resume", "barkrules-save.json").exit_code == 0
    Path("mine/cards.bark").write_text("goal nest_egg { score 4 }")
    result = play("--resume", "barkrules-save.json")
    assert result.exit_code == 1
    assert "--accept-changes" in result.stderr
    assert play("--resume", "barkrules-save.json", "--accept-changes").exit_code == 0


def test_a_packs_own_board_and_variables_are_drawn(play, pack):
    row = " ".join(["LS"] * 25)
    pack(
        f'board strip {{ map: "{row} | LS\\n. {row}" }}\n'
        "var puddles: int per space\n"
        "var leader: walker?\n"
        "rule rain { on game.setup { leader = first_walker\n"
        "for space in first(board.spaces, 2) { space.puddles = 7 } } }"
    )
    lines = play("mine", *DUEL, typing=THROUGH_SETUP * 2).stdout.splitlines()
    assert max(map(cell_len, lines)) <= 80
    words = [line.split() for line in lines]
    assert ["Puddles", "a1:", "7,", "b1:", "7"] in words
    assert ["Leader", "Walker", "1"] in words
    assert any(line[-2:] == ["y", "z"] for line in words)


def test_save_replaces_only_this_games_own_file(play):
    Path("notes.txt").write_text("mine")
    Path("barkrules-save.json").write_text("another game")
    result = play(*DUEL, typing="save notes.txt\nsave my game\n1\nsave my game\n1\n")
    assert "notes.txt: this is already there" in result.stdout
    assert Path("notes.txt").read_text() == "mine"
    assert Path("barkrules-save.json").read_text() == "another game"
    assert (saved("my game").revision, saved("barkrules-save-2.json").revision) == (1, 2)
    assert len(list(Path().iterdir())) == 4


def test_a_damaged_save_is_one_line(play):
    Path("game.json").write_text('{"game": "bark')
    result = play("--resume", "game.json")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)


@pytest.mark.parametrize(("presses", "code", "revision"), [(1, 0, 1), (2, 130, 0)])
def test_ctrl_c_loses_nothing(play, monkeypatch, presses, code, revision):
    from barkrules.cli.terminal.screen import Screen

    read, pressed = Screen._read, iter(range(presses))

    def interrupted(screen, prompt):
        for _ in pressed:
            raise KeyboardInterrupt
        return read(screen, prompt)

    monkeypatch.setattr(Screen, "_read", interrupted)
    assert play(*DUEL, typing="1\n").exit_code == code
    assert saved().revision == revision


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM", "closed"])
def test_a_closed_terminal_loses_nothing(run, ending):
    ours, its = os.openpty()
    call = [sys.executable, "-m", "barkrules", "play", *DUEL]
    with subprocess.Popen(call, stdin=its, stdout=its, stderr=its) as child:
        os.close(its)
        with os.fdopen(ours, "r+b", buffering=0) as terminal:
            terminal.write(b"1\n")
            shown = b""
            while shown.count(b"Walker 1>") < 2:
                shown += terminal.read(9999)
            if ending != "closed":
                child.send_signal(getattr(signal, ending))
                assert child.wait(60) == 128 + getattr(signal, ending)
    assert saved().revision == 1


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_signal_does_not_cut_the_saving_short(play, monkeypatch):
    from barkrules.cli.terminal.keeping import SaveFiles

    def signalled(files, game, rescue=SaveFiles.rescue):
        signal.raise_signal(signal.SIGTERM)
        return rescue(files, game)

    monkeypatch.setattr(SaveFiles, "rescue", signalled)
    assert play(*DUEL, typing="1\n").exit_code == 0
    assert saved().revision == 1
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_a_game_that_was_resumed_through_a_link_is_saved_beside_it(play, base_rules):
    Path("game.json").write_text(base_rules.new_game(2, seed=3).save())
    Path("barkrules-save.json").symlink_to("game.json")
    play("--resume", "barkrules-save.json", typing="1\n")
    assert (saved("game.json").revision, saved("barkrules-save-2.json").revision) == (0, 1)


@pytest.mark.parametrize(("term", "wipe"), [("xterm", "\x1b[3J"), ("dumb", "\n" * 200)])
def test_no_screen_shows_two_peoples_goals(play, base_rules, term, wipe):
    result = play("--people", "2", *DUEL, typing="1\n" * 30, env=TERMINAL | {"TERM": term})
    assert ("\x1b" in result.stdout) == (term != "dumb")
    game = saved()
    goals = [base_rules.cards[game.view(s).walkers[s].goals[0]].name for s in (0, 1)]
    screens = [" ".join(screen.split()) for screen in result.stdout.split(wipe)]
    for screen in screens:
        for seat, goal in enumerate(goals):
            assert goal not in screen or f"Walker {seat + 1}>" in screen
            assert goal not in screen or f"Walker {2 - seat}" + ">" not in screen
            assert goal not in screen or "press Enter" not in screen
    assert all(any(goal in screen for screen in screens) for goal in goals)


@pytest.mark.parametrize("moment", ["game.setup", "turn.start", "move.end"])
def test_a_faulty_rule_can_be_switched_off(play, pack, moment):
    overflow = "for n in 1..2 { first_walker.tips += 999999999 }"
    pack(f"rule greed {{ on {moment} {{ {overflow} }} }}")
    result = play("mine", *DUEL, typing="1\nyes\n" * 300)
    assert result.stdout.count("A card misbehaved") == 1
    assert "Final score" in result.stdout
    assert play("mine", *DUEL, "--people", "0").exit_code == 1


@pytest.mark.parametrize("name", ["<b>Zoë</b> & Co", "[red]x", "[/]", ":dog:", "{a}%s"])
def test_names_show_as_typed(play, pack, name):
    dog = "home: lincoln_square, size: small, likes: fetch, speed: 3, length: 3, pay: 9"
    pack(f'remove every dog\ndog odd "{name}" {{ {dog}, copies: 20, text: "\x1b[2J" }}')
    result = play("mine", *DUEL, typing=THROUGH_SETUP)
    assert f"\n{name} " in result.stdout
    assert f"walking {name}" in " ".join(result.stdout.split())
    assert "\x1b" not in result.stdout


def test_names_and_who_goes_first(play):
    call = "--names", "Ann, [red]Bo", "--first", "[RED]bo", "--seats", "random,person"
    result = play(*call, "--seed", "1", typing=THROUGH_SETUP)
    assert "[red]Bo> " in result.stdout
    assert "Walker 1" not in result.stdout
    assert (saved().names, saved().view(None).first) == (("Ann", "[red]Bo"), 1)


@pytest.mark.parametrize(
    "call", [("--names", "Ann", "--players", "2"), ("--first", "4"), ("--first", "Ann")]
)
def test_names_and_first_must_fit_the_seats(play, call):
    result = play(*call)
    assert (result.exit_code, call[0] in result.stderr) == (2, True)


def test_it_follows_a_real_table(play):
    typing = "zzz\nak\nundo\nbag\nhint\nwhy\nscore\nlook\n"
    result = play("--names", "Ann,Bo,Cy", "--chance", "manual", typing=typing)
    for said in "Which card comes from the Dog deck for Ann?", "No card that is left", "Taken back":
        assert said in result.stdout
    assert "Mochi" not in result.stdout
    drawn = [entry.args["card"] for entry in saved().log(0) if entry.key == "card"]
    assert drawn == ["base:dog:bagel"]
    assert "Table> " in play("--resume", "barkrules-save.json").stdout


def test_a_real_table_is_told_of_a_card_that_its_game_does_not_use(play):
    typing = "west\naku\natlas\ncrosstown\ncurb\n"
    result = play("--players", "2", "--chance", "manual", typing=typing)
    assert result.stdout.count("That card is discarded, so draw another.") == 1


def test_a_whole_game_at_a_real_table_is_typed_by_name(play):
    game, typed = barkrules.load().new_game(2, chance="manual"), []
    while not game.over:
        typed.append(game.options[0].label if game.seat is None else game.options[0].id)
        game.play(game.options[0])
    result = play("--players", "2", "--chance", "manual", typing="\n".join(typed) + "\n")
    assert " and ".join(game.view(None).winner_names) in result.stdout.splitlines()[-1]
    assert "turns left" in result.stdout


def test_a_solo_game_ends_with_the_rivals_scores(play):
    result = play("--players", "1", "--people", "0", "--seed", "1", "--bot", "random")
    assert re.search(r"Total +\$\d+ +\$\d+ +\$\d+", result.stdout)
    assert re.fullmatch(r"The \w[\w ]+ wins\.", result.stdout.splitlines()[-1])


def test_the_table_shows_links_walks_set_aside_and_granted_actions(play, pack):
    cards = """
        link bridge "Old Bridge" { from: d1, to: g1, open: false }
        var hidden_count: int per space quiet
        rule slip {
          on turn.start { set_aside(first(walker.walks)), grant(1, pet_shop), a1.hidden_count = 1 }
        }
    """
    shown = play(pack(cards), *DUEL, typing=THROUGH_SETUP + "quit\n").stdout
    assert "Old Bridge: d1 to g1, where a card allows it" in shown
    assert "~ link" in shown
    assert re.search(r"Set aside +\w+ +1/\d", shown)
    assert "Extra action: Pet Shop" in shown
    assert "Hidden Count" not in shown
    assert "+ see above" not in shown
