"""Every way in which play can reach a hook, as card tests.

A family of ways finds its hooks in the vocabulary, so that a new hook of its sort is tried in all.
"""

from typing import NamedTuple

from barkrules.vocabulary.hooks import HOOKS, SPENDABLE, TOKENS
from barkrules.vocabulary.types import PHASES

DOG = "home: riverside_drive, size: small, likes: fetch, speed: 3, length: 3, pay: 10"
CARDS = f"""
remove rule events
remove rule reviews
remove rule restock
remove rule second_star
dog rex {{ {DOG} }}
dog bo {{ {DOG} }}
dog cy {{ {DOG} }}
dog trio {{ {DOG}, pet one {{ }}, pet two {{ }}, pet three {{ }} }}
dog brief {{ {DOG.replace("speed: 3", "speed: 2")} }}
dog ace {{ {DOG}, solo: true }}
kind toy {{ }}
toy ball {{ }}
toy rope {{ }}
deck toy_deck: toy
pile toys: toy per walker
pile shelf: toy
pile kennel: dog per walker
pile plans: event per walker
var done: bool
var turns_seen: [walker]
link ferry {{ from: a1, to: j7 }}
die loaded {{ faces: [golden_nugget] }}
action nap {{ icon: fetch, do {{ done = true }} }}
event fair {{ on event.apply {{ turns_seen += walker }}, on move.end {{ done = true }} }}
event gusty {{ modify move.distance += 1, offer sail {{ do {{ done = true }} }}, score 1 }}
event second_try {{ on roll.seen when not done {{ done = true, reroll() }} }}
event loaded_try {{ on roll.start {{ roll.face = run }} }}
def lend() {{ lasting {{ offer lent {{ do {{ done = true }} }} }} }}
def pick_on(chooser: walker) {{ choose one from [walker] by chooser, done = true }}
def ask(deed: action) {{ may perform(deed) }}
def take_home(walk: walk) {{ drop_off(walk) }}
def take_out(dog: dog) {{ pick_up(walker, dog) }}
"""
CARDS += "".join(
    f"event in_{phase} {{ offer {phase}_offer {{ during: {phase}, do {{ done = true }} }} }}\n"
    for phase in PHASES
)
CARDS += "".join(
    f"event for_{supply} {{\n"
    f"offer {supply}_offer {{ costs {{ {supply}: 1 }}, do {{ done = true }} }} }}\n"
    f"def pay_{supply}() {{ may pay({supply}: 1) {{ done = true }} }}\n"
    for supply in SPENDABLE
)
REX, BO, ACE, BALL = "mine:dog:rex", "mine:dog:bo", "mine:dog:ace", "mine:toy:ball"
WALKING, CAN_ROLL, PEE = "walking: [rex]", "offered(roll(pee))", "base:face:pee"
READY = "walking: [rex], dog rex { ready: true }"


class Way(NamedTuple):
    """The first walker starts on a1, at the home of all these dogs."""

    name: str
    given: str
    steps: str
    shows: dict
    """For a value or permission: what play made of it, as card text, and what it is about.

    A moment has `()`. It must come exactly once.
    """
    lead: str = ""
    """Steps that come before `explain` is asked."""


def tried(step, *then):
    return f"if offered({step}) {{ {', '.join((step, *then))} }}"


def heard(*moments):
    return dict.fromkeys(moments, ())


def binding(given):
    return {name: hook for name, hook in HOOKS.items() if given in hook.binds}


def deeds():
    """Each sort of action and offer, by the walker's choice and at a card's word."""
    sorts = {
        "nap": ("mine:action:nap", "", "stay()", "done"),
        "sail": ("mine:event:gusty/sail", "event: gusty", "stay()", "done"),
        "lent": ("mine:def:lend/lasting1/lent", "", "lend(), stay()", "done"),
        "sip": ("base:rule:coffee/sip", "coffee: 1", "stay()", "walker.coffee == 0"),
        "pick_up": ("core:action:pick_up", "market: [rex]", "stay()", "rex in walker.dogs"),
        "drop_off": ("core:action:drop_off", READY, "stay()", "rex in walker.delivered"),
    }
    for phase in PHASES:
        lead = {"action": "stay()", "track": "stay(), end_turn()"}.get(phase, "")
        id_ = f"mine:event:in_{phase}/{phase}_offer"
        sorts[f"{phase}_offer"] = id_, f"event: in_{phase}", lead, "done"
    for slug, (id_, given, lead, is_done) in sorts.items():
        own = f"{slug}(rex)" if id_.startswith("core") else f"take({slug})"
        shows = {
            name: () if hook.form == "moment" else (is_done, id_)
            for name, hook in binding("action").items()
        } | {"action.price": ("9 - walker.tips", id_)}
        steps = {
            "chosen": tried(own),
            "performed": f"perform({slug})",
            "agreed to": f"ask({slug}), {tried('accept()')}",
        }
        if slug in ("nap", "pick_up", "drop_off"):
            steps["granted"] = tried(own)
        for how, text in steps.items():
            granted = f"grant(1, [{slug}]), stay(), action.extra = -1"
            start = granted if how == "granted" else lead
            yield Way(f"{slug} {how}", f"tips: 9, {given}", text, shows, start)


def errands():
    for how, step in (("chosen", tried("pick_up(bo)")), ("performed", "perform(pick_up)")):
        is_done = "bo in walker.dogs"
        shows = dict.fromkeys(("dog.available", "dog.here", "card.leave"), (is_done, BO))
        shows |= {"pick_up.sources": ("walker.dogs",)}
        shows |= heard("action.pick_up", "market.changed", "card.moved")
        yield Way(f"a pick-up {how}", "market: [bo]", step, shows, "stay()")
        yield Way(
            f"a pick-up {how} beside a solo dog",
            "market: [bo], walking: [ace]",
            step,
            {"dog.picky": (f"not {is_done}", ACE)},
            "stay()",
        )
        shows = {"treat.give": (is_done, ACE)} | heard("treat.given")
        yield Way(
            f"the price of a treat at a pick-up {how}",
            "market: [bo], walking: [ace], treats: 9",
            step,
            {"treat.price": ("9 - walker.treats", ACE, 1)},
            "stay()",
        )
        yield Way(
            f"a treat at a pick-up {how}",
            "market: [bo], walking: [ace], treats: 1",
            step,
            shows,
            "stay()",
        )
        for hook, dogs in (("leashes", "rex bo cy"), ("slots", "trio rex")):
            step = "\n".join(
                tried(f"pick_up({dog})") if how == "chosen" else f"perform(pick_up, {dog})"
                for dog in dogs.split()
            )
            shown = "count(walker.dogs)" if hook == "leashes" else "max(2, count(walker.pets))"
            given, lead = "market: [rex, bo, cy, trio]", "stay(), action.extra = 9"
            yield Way(f"{hook} {how}", given, step, {f"action.{hook}": (shown,)}, lead)
    for step in ("stay(), pick_up(bo)", "perform(pick_up)", "take_out(bo)", "leash(walker, bo)"):
        shows = {"dog.length": ("walk(bo).length", BO)}
        yield Way(f"a walk from {step}", "market: [bo]", "", shows, step)
    steps = {"chosen": tried("drop_off(rex)"), "performed": "perform(drop_off)"}
    for how, step in (steps | {"ordered": "take_home(walk(rex))"}).items():
        shows = {"dog.pay": ("walk(rex).pay", REX), "dog.tips": ("walker.tips", REX)}
        shows |= heard("action.drop_off")
        if how in steps:
            shows |= dict.fromkeys(("dog.due", "dog.here"), ("rex in walker.delivered", REX))
        yield Way(f"a drop-off {how}", READY, step, shows, "stay()")
    yield Way("pick_up as a verb", "market: [bo]", "take_out(bo)", heard("action.pick_up"))
    for step in (tried("treat(ace)"), "give_treat(pet(ace))"):
        shows = {"treat.give": ("pet(ace).treated", ACE)} | heard("treat.given")
        yield Way(step, "walking: [ace], treats: 1", step, shows)
        shows = {"treat.price": ("9 - walker.treats", ACE, 1)}
        yield Way(f"the price of {step}", "walking: [ace], treats: 9", step, shows)


def payments():
    for supply in SPENDABLE:
        offer, event = f"{supply}_offer", f"event: for_{supply}"
        ways = [
            (event, tried(f"take({offer})"), "done"),
            (event, f"perform({offer})", "done"),
            ("", f"done = pay({supply}: 1)", "done"),
            ("", f"pay_{supply}(), {tried('accept()')}", "done"),
        ]
        ways += {
            "tips": [
                ("at: b5", tried("take(coffee_shop)"), "walker.coffee > 0"),
                ("at: c1", tried("take(pet_shop)", "pick(1)"), "walker.treats > 0"),
            ],
            "treats": [
                ("walking: [ace]", tried("treat(ace)"), "pet(ace).treated"),
                ("walking: [ace]", "give_treat(pet(ace))", "pet(ace).treated"),
                ("walking: [ace], market: [bo]", tried("pick_up(bo)"), "bo in walker.dogs"),
            ],
            "coffee": [("", tried("take(sip)"), "action.extra > 0")],
        }[supply]
        for given, step, is_paid in ways:
            shows = {f"{supply}.price": (f"9 - walker.{supply}", 1, None)}
            shows |= heard(f"{supply}.paid", f"{supply}.spent")
            yield Way(f"{supply} paid: {step}", f"{supply}: 9, {given}", step, shows, "stay()")
            shows = {f"{supply}.credit": (f"1 if {is_paid} else 0", 1, None)}
            shows |= heard(f"{supply}.covered")
            yield Way(f"{supply} lacking: {step}", given, step, shows, "stay()")


def gains_and_losses():
    for supply in (*SPENDABLE, "stars"):
        held = f"walker.{supply}"
        gains = [("", f"{held} += 2", "reward"), ("", f"{held} = 2", "reward")]
        losses = [(f"{held} -= 2", "loss"), (f"{held} = 2", "loss")]
        if supply in SPENDABLE:
            gift = f"give(walker, {supply}: 2, by: walker_2)"
            gains.append((f"walker 2 {{ {supply}: 2 }}", gift, "gift"))
            losses.append((f"give(walker_2, {supply}: 2)", "gift"))
        if supply == "tips":
            tokens = "walking: [rex], dog rex { ready: true, pooped: true, happy: true }"
            gains.append((tokens, "stay(), drop_off(rex)", "delivery"))
        for given, step, reason in gains:
            shows = {f"{supply}.gain": (held, 2, reason, None, None)}
            shows |= heard(f"{supply}.gaining", f"{supply}.gained")
            yield Way(
                f"gain: {step}", given, step, shows | heard(*{f"{supply}.received"} & {*HOOKS})
            )
        for step, reason in losses:
            shows = {f"{supply}.loss": (f"4 - {held}", 2, reason, None, None)}
            shows |= heard(f"{supply}.losing", f"{supply}.spent")
            yield Way(f"loss: {step}", f"{supply}: 4", step, shows)


def card_moves():
    leaving = {"card.lose", "card.leave", "card.lost", "card.moved"}
    coming = {"card.gain", "card.gained", "card.moved"}
    is_gone, has_come = "ball not in walker.toys", "ball in walker.toys"
    ways = [
        ("toys: [ball]", "move(ball, shelf)", is_gone, leaving, BALL),
        ("toys: [ball]", "move(ball, walker_2.toys)", is_gone, leaving, BALL),
        ("toys: [ball]", "top(ball)", is_gone, leaving, BALL),
        ("toys: [ball]", "shuffle_in(ball)", is_gone, leaving, BALL),
        ("toys: [ball]", "bottom(ball)", is_gone, leaving, BALL),
        ("toys: [ball]", "discard(ball)", is_gone, {*leaving, "card.discarded"}, BALL),
        (
            "toys: [ball]",
            "move(ball, toy_deck.discards)",
            is_gone,
            {*leaving, "card.discarded"},
            BALL,
        ),
        ("plans: [fair]", "reveal(fair)", "event == fair", leaving, "mine:event:fair"),
        ("kennel: [rex]", "perform(pick_up, rex, [source])", "rex in walker.dogs", leaving, REX),
        ("kennel: [rex]", "leash(walker, rex)", "", {"card.lost", "card.moved"}, REX),
        ("shelf: [ball]", "move(ball, walker.toys)", has_come, {*coming, "card.leave"}, BALL),
        ("toy_deck: [ball]", "draw(toy_deck, walker.toys)", has_come, {*coming, "deck.draw"}, BALL),
        (
            "toy_deck: [ball]",
            "refill(walker.toys, toy_deck, 1)",
            has_come,
            {*coming, "deck.draw"},
            BALL,
        ),
        ("shelf: [rope]", "draw(toy_deck, walker.toys)", has_come, {"deck.holds"}, BALL),
        ("shelf: [rope]", "", "toy_deck.size == 1", {"deck.holds"}, BALL),
        (
            "shelf: [rope]",
            "let seen = peek(toy_deck, 1, walker)",
            "seen != []",
            {"deck.holds"},
            BALL,
        ),
    ]
    for given, step, is_done, hooks, id_ in ways:
        shows = {
            name: () if HOOKS[name].form == "moment" else (is_done, id_) for name in sorted(hooks)
        }
        yield Way(f"{given}, {step}", given, step, shows)
    for step in (
        "discard(rex)",
        "move(bo, market)",
        "draw(dog_deck, market)",
        "leash(walker, rex)",
    ):
        yield Way(f"market: {step}", "market: [rex]", step, heard("market.changed"))


def tokens():
    steps = {
        "pooped": ["poop(rex.pets)", "roll(poop)"],
        "photographed": ["photograph(rex.pets)", f"go_to(c3), {tried('take(photo)')}"],
        "happy": ["please(walker, fetch)", f"stay(), {tried('take(fetch)')}"],
    }
    for field, token in TOKENS.items():
        for step in (f"pet(rex).{field} = true", *steps.get(field, ())):
            shows = {f"{token}.give": (f"pet(rex).{field}", REX)} | heard(f"{token}.given")
            if field == "happy" and "fetch" in step:
                shows["action.pleases"] = "pet(rex).happy", REX, "base:activity:fetch"
                shows |= heard("activity.done")
            yield Way(step, "walking: [rex]", step, shows)


def slides():
    steps = ["pass_turn()", "track(walker)", "slide(walk(rex))", "reveal(time_flies)"]
    for step in (*steps, f"stay(), {tried('take(dog_park)')}", "walk(rex).age += 1"):
        if "age" not in step:
            shows = {"track.slide": ("walk(rex).age > 1", REX)}
            yield Way(f"slide: {step}", "walking: [rex], stars: 1", step, shows)
        for moment, age in (("track.ready", 2), ("track.late", 5)):
            given = f"walking: [rex], stars: 1, dog rex {{ age: {age} }}"
            yield Way(f"{moment}: {step}", given, step, heard(moment))
    shows = {"dog.late_at": ("walk(rex).age", REX)}
    yield Way("sliding until late", "walking: [rex]", "for n in 1..9 { track(walker) }", shows)
    yield Way("passing until late", "walking: [rex]", "skip_to(9)", shows)


def turns():
    eastward = "max(each.column - 5 for each in reachable() where each.row == 1)"
    slow, nap = f"{WALKING}, at: c3", tried("take(nap)", "naps += 1")
    # Three steps from c3 reach a2 only if none goes east, and d1 only if at most one does.
    chased = "0 if a2 in reachable() else 1 if d1 in reachable() else 2"
    icons = "[each in [splash, fetch, dog_park] where each != fetch or offered(take(nap))]"
    yield Way(
        "a whole turn",
        "walking: [rex]",
        "roll(pee), move(d1), end_turn()",
        heard(
            *("turn.start", "roll.start", "roll.seen", "roll.end", "move.start", "move.end"),
            *("action.start", "track.start", "track.end", "turn.end"),
        ),
    )
    yield Way(
        "a face that is set",
        "walking: [rex], event: loaded_try",
        "stay()",
        heard("roll.seen", "roll.end"),
    )
    yield Way(
        "a second roll",
        "walking: [rex], event: second_try",
        "roll(pee), roll(run)",
        heard("roll.end"),
    )
    yield Way(
        "an extra turn",
        "",
        "pass_turn()",
        heard("turn.start", "turn.end"),
        "pass_turn(), extra_turn(walker)",
    )
    for hook, cases in {
        "turn.happens": [("", "", "deciding() == walker")],
        "roll.happens": [(WALKING, "", CAN_ROLL), ("", "", CAN_ROLL)],
        "roll.die": [(WALKING, "", f"city if {CAN_ROLL} else loaded")],
        "roll.face": [
            (WALKING, "roll(pee)", "roll.face", PEE),
            (f"{WALKING}, event: second_try", "roll(run), roll(pee)", "roll.face", PEE),
        ],
        "move.happens": [("at: c3", "", 'asked("where") and deciding() == walker')],
        "move.distance": [("at: e1", "", eastward)],
        "dog.speed": [(f"{WALKING}, at: e1", "roll(pee)", eastward, REX)],
        "move.short": [
            (slow, "roll(pee)", "c3 in reachable()"),
            ("at: c3", "", "d3 in reachable()"),
        ],
        "move.back": [("walking: [brief], at: c3", "roll(pee)", "c3 in reachable()")],
        "move.forced": [(slow, "roll(pigeon, east_then_south)", chased)],
        "move.step": [
            ("at: c3", "", "d3 in reachable()", "c3", "d3"),
            ("at: b2", "", "h2 in reachable()", "b2", "h2"),
            ("", "", "j7 in reachable()", "a1", "j7"),
        ],
        "move.step_cost": [("at: e1", "", f"4 / {eastward}", "e1", "f1")],
        "space.enter": [
            ("at: c3", "", "d3 in reachable()", "d3"),
            ("", "place(walker, d3)", "walker.space == d3", "d3"),
        ],
        "move.stop": [
            ("at: c3", "", "d3 in reachable()", "d3"),
            ("at: c3", "", "d3 in destinations(1)", "d3"),
        ],
        "space.share": [
            ("at: c3, walker 2 { at: d3 }", "", "d3 in reachable()", "d3"),
            ("walker 2 { at: d3 }", "place(walker, d3)", "walker.space == d3", "d3"),
        ],
        "move.shortcuts": [
            (
                "walking: [brief], at: c3",
                "roll(pee)",
                "[each in [j6] where each in reachable()]",
                "c3",
            )
        ],
        "action.happens": [("", "stay()", "offered(take(nap))")],
        "action.count": [("", f"stay(), let naps = 0\nfor n in 1..3 {{ {nap} }}", "naps")],
        "action.icons": [("", "stay()", icons, "base:neighborhood:riverside_drive")],
        "track.happens": [(WALKING, "pass_turn()", "walk(rex).age > 1")],
        "track.steps": [(WALKING, "pass_turn()", "walk(rex).age - 1")],
        "turn.order": [("", "next_round()", "turns(1)")],
        "game.rounds": [("round: 16", "end_game()", "round")],
        "event.reversed": [("", "reveal(fair)", "first(turns_seen) != walker")],
        "event.affects": [
            ("", "reveal(fair)", "walker in turns_seen"),
            ("event: fair", "stay()", "done"),
            ("event: gusty", "", "move.distance == 5"),
            ("event: gusty", "stay()", "offered(take(sail))"),
            ("event: gusty", "", "total(walker) == 1"),
        ],
        "choice.target": [("", "pick_on(walker_2)", "done", 1)],
        "game.tie_break": [("", "", "-1 if walker not in winners() else 1 / count(winners())")],
        "game.wins": [("", "", "walker in winners()")],
    }.items():
        for given, step, *shown in cases:
            yield Way(f"{hook}: {given}, {step}", given, step, {hook: tuple(shown)})
    for step, moments in (
        ("set_aside(walk(rex))", ["walk.set_aside"]),
        ("hand_over(walk(rex), walker_2)", []),
    ):
        yield Way(step, WALKING, step, {"walk.leave": ("walker.dogs == []", REX)} | heard(*moments))
    yield Way("one step", "", "move(b1)", heard("move.stepping", "move.stepped"))
    yield Way("place", "", "place(walker, d3)", heard("move.placed"))
    yield Way(
        "hand_over",
        "walker 2 { walking: [rex] }",
        "hand_over(walk(rex), walker)",
        heard("walk.handed_over"),
    )
    yield Way("a round", "", "next_round()", heard("round.end", "round.start"))
    yield Way("the set-up", "", "set_up(), skip_to(1)", heard("game.setup"))
    yield Way("the end", "round: 17", "end_game()", heard("game.end"))
    for event in ("fair", "time_flies"):
        yield Way(event, "", f"reveal({event})", heard("event.reveal", "event.apply", "event.done"))


FAMILIES = deeds, errands, payments, gains_and_losses, card_moves, tokens, slides, turns
WAYS = [way for family in FAMILIES for way in family()]
