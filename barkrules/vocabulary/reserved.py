"""The built-in names that a pack cannot declare again.

Every other built-in name gives way to a pack's own, so that a new one breaks no pack. These lists
therefore never grow.
"""

_WORDS = {
    "hook": """
        turn.start roll.happens roll.start roll.die roll.face roll.end move.start move.distance
        move.short move.forced move.step move.step_cost move.end action.count action.take
        action.price action.leashes action.slots action.pleases action.pick_up action.drop_off
        action.taken treat.given track.steps track.slide track.ready track.late track.end
        dog.available dog.picky dog.speed dog.length dog.pay dog.tips tips.gained tips.spent
        treats.gained treats.spent coffee.gained coffee.spent stars.gained stars.spent game.setup
        game.rounds round.start round.end event.reveal event.apply event.reversed event.affects
        deck.holds deck.draw market.changed game.end game.tie_break game.wins
    """,
    "variable": """
        round players walkers first_walker board event turn.walker turn.origin turn.dogless
        roll.face roll.arrow action.extra action.left market event_slot dog_deck event_deck
        goal_deck
    """,
    "function": """
        count sum min max any all every allowed fire first last at position distinct reversed abs
        distance nearest_empty would_please would_slide scored total place track slide poop
        photograph please leash pick_up drop_off draw refill move discard top bottom shuffle peek
        show reveal roll random
    """,
    "type": """
        size side arrow phase rule dog event goal activity face die action neighborhood board
    """,
    "given": """
        rolled face step action pet dog activity walk amount card
    """,
    "fact": "players seed round event without",
    "value:action": "pick_up drop_off",
    "field:walker": """
        seat space neighborhood tips treats coffee stars walks dogs pets finished delivered
        delivered_pets goals
    """,
    "field:walk": """
        dog pets walker age length ready late started ended pay tokens treated
    """,
    "field:pet": "name dog size likes avoids solo pooped photographed happy treated",
    "field:space": "neighborhood park city train side column row neighbors occupied",
    "field:step": "from to train diagonal corners",
    "field:card": "name used text copies min_players",
    "field:dog": "pets side home speed length pay foster size likes avoids solo",
    "field:action": "local icon",
    "field:neighborhood": "spaces key side park actions",
    "field:board": "spaces neighborhoods map",
    "field:rule": "rounds players stars",
    "field:event": "instant",
    "field:face": "arrow",
    "field:die": "faces",
}
_RESERVED = {(table, word) for table, words in _WORDS.items() for word in words.split()}


def is_reserved(table: str, word: str) -> bool:
    return (table, word) in _RESERVED
