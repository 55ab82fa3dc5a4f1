"""Writes packs with secrets: ordinary generated cards, and cards that keep and use secrets.

The ordinary ones touch no secret. The others use one only as the manual says is safe: to let its
owner decide something, to set another secret, or to do something that the whole table sees.
"""

import re

from barkrules.vocabulary.types import PHASES
from tests.language.pack_maker import BOOL, WALKER, PackMaker, Place, require

SECRET_NUMBERS = "101..109"
SECRETLY = '"Secretly"'
SECRET_NOUNS = f"""
kind trick {{ good: bool }}
deck tricks: trick secret
trick dud {{ copies: 9 }}
trick gem {{ good: true, copies: 9 }}
kind role {{ }}
role spy {{ copies: 3 }}
role chum {{ copies: 3 }}
pile hand: trick per walker live secret
pile sleeve: trick per walker secret
pile mask: role per walker secret
pile under: charm per trick
var bid: int per walker secret
var notes: [int] per walker secret
var prize: int secret
var mine: int per space secret
var charge: int per trick
var told: int
var stake: int per walker per round secret
var chips: int per walker secret = 104
moment alarm()
var oath: int per walker until alarm secret
def hidden_roll() {{ let n = random({SECRET_NUMBERS})
  return n if n != none else 0 }}
rule alarms {{ on turn.start when round <= 2 {{ if not fire(alarm) {{ told += 1 }} }} }}
rule wagers {{ offer wager {{ during: track, once: round, when: walker.bid > 105
  do {{ walker.tips += 1 }} }} }}
def has_gem(w: walker) = any(c in w.sleeve where c.good)
def the_prize() = prize
value nerve {{ default: walker.bid - 104 }}
value jackpot {{ per: game, default: prize }}
def set_bid(n: int) {{ walker.bid = n }}
def respond() {{ may choose n from 1..2 "Respond?"
  walker.tips += n }}
def guess_at(n: int) {{ choose g from {SECRET_NUMBERS} "Guess"
  if g >= n {{ walker.tips += 1 }} }}
rule dealing {{
  on game.setup {{
    draw(tricks, walker.hand, 2)
    draw(tricks, walker.sleeve, 2)
    move(random([c in every(role) where all(c != d for d in dealt())]), walker.mask)
    choose n from {SECRET_NUMBERS} {SECRETLY}
    walker.bid = n
  }}
  on game.setup {{ let n = random({SECRET_NUMBERS})
    if n != none {{ prize = n }} }}
}}
def dealt() = [c in every(role) where any(w in walkers where position(w.mask, c) > 0)]
"""
MOMENTS = (
    *("turn.start", "move.end", "track.end", "round.start", "roll.end", "alarm"),
    *("anyone move.end", "anyone roll.seen", "anyone action.chosen", "anyone alarm"),
)
OWN_TESTS = (
    "any(c in walker.hand where c.good)",
    "has_gem(walker)",
    "gem in walker.sleeve",
    "walker.bid > 104",
    "nerve > 0",
    "spy in walker.mask",
    "can(wager)",
    "can_pay(bid: 105)",
    "walker.stake > 104",
    "count(listeners(alarm)) > 0",
)
VALUES = ("move.distance", "action.count", "tips.gain", "action.price")
GOOD_CARDS = "[c in walker.sleeve where c.good]"
GUESSING = f"choose b from {SECRET_NUMBERS} by first_walker\nif a == b {{ told += 1 }}"
ASKING_EACH = "choose g from 1..2 by w\nif g > n { told += 1 }"
SECRET_OPTIONS = "option low { walker.stake = 101 }\noption high { walker.stake = 109 }"
NOBODYS_NUMBERS = ("prize", "the_prize()", "jackpot", "sum(w.bid for w in walkers)")
TOUCHES_A_SECRET = re.compile(r"stash|goals|goal_deck|total\(|scored\(|game\.wins")


class SecretMaker(PackMaker):
    def pack(self):
        rules = self.some(lambda: f"rule {self.fresh()} {{\n{self.standing_rule()}\n}}", 4)
        tricks = self.some(self.trick, 2)
        return "\n".join([super().pack(), SECRET_NOUNS, *rules, *tricks])

    def card(self):
        """Goals are held in secret, so they are no ordinary cards."""
        text = super().card()
        return self.card() if text.startswith("goal") else text

    def variable(self):
        return super().variable().removesuffix("secret")

    def term(self, type_, place):
        text = super().term(type_, place)
        require(not TOUCHES_A_SECRET.search(text))
        return text

    def public(self):
        """`and` a test that everyone can follow, or nothing."""
        if self.pick([True, False]):
            return ""
        return f" and {self.term(BOOL, Place({'walker': WALKER}, depth=1))}"

    def question(self):
        """One that its walker may pass."""
        return self.pick(
            [
                "may choose n from 1..3\nwalker.tips += n",
                "may choose c from walker.hand where c.good\ndiscard(c)",
                "may choose pet from walker.pets\npet.happy = true",
                "may choose { option take { walker.treats += 1 } }",
                "may choose { option use when walker.bid > 103 { walker.coffee += 1 } }",
                "respond()",
                "may pay(tips: 1) { walker.treats += 1 }",
                "may perform(wager)",
                "may choose 2 cs from walker.hand where cs.good\ndiscard(cs)",
                "choose 0..2 cs from walker.sleeve where cs.good\nshow(cs)",
                'may choose n from 1..2 "With {walker.hand} and {walker.bid}?"\ntold += n',
            ]
        )

    def offer_of(self, test):
        phase, cost = self.pick(PHASES), self.pick(["", "costs { tips: 1 }", "costs { bid: 105 }"])
        do = self.pick(["walker.tips += 1", "choose c from walker.sleeve where c.good\nshow(c)"])
        return f"offer {self.fresh()} {{ during: {phase}, when: {test}\n{cost}\ndo {{ {do} }} }}"

    def standing_rule(self):
        own, number = self.pick(OWN_TESTS), self.pick(NOBODYS_NUMBERS)
        on = f"on {self.pick(MOMENTS)} when round <= 3{self.public()}"
        roll = f"let n = random({SECRET_NUMBERS})\nif n != none"
        return self.pick(
            [
                f"{on} and {own} {{ {self.question()} }}",
                f"{on} {{ if {own}{self.public()} {{ {self.question()} }} }}",
                f"{on} {{ let can = {own}\nif can {{ {self.question()} }} }}",
                f"{on} {{ {self.question()} }}",
                f"{on} {{ let good = {GOOD_CARDS}\nmay choose c from good\ndiscard(c) }}",
                f"{on} {{ choose c from walker.sleeve {SECRETLY}\nmove(c, walker.hand) }}",
                f"{on} {{ choose n from {SECRET_NUMBERS} {SECRETLY}\nset_bid(n) }}",
                f"{on} {{ choose n from 101..walker.bid {SECRETLY}\nwalker.notes += n }}",
                f"{on} {{ {roll} {{ walker.space.mine += n }} }}",
                f"{on} {{ {roll} {{ guess_at(n) }} }}",
                f"{on} {{ choose a from {SECRET_NUMBERS} {SECRETLY}\n{GUESSING} }}",
                f"{on} {{ for c in walker.hand {{ c.charge += 1\ndraw(charm_deck, c.under) }} }}",
                f"{on} {{ if {number} % 9 == 0 {{ walker.tips += 1 }} }}",
                f"{on} {{ let n = {number}\ntold = n / 108 }}",
                f"{on} {{ draw(tricks, walker.hand)\nbottom(first(walker.hand, 1)) }}",
                f"{on} {{ choose n from {SECRET_NUMBERS} {SECRETLY}\nwalker.stake = n }}",
                f"{on} {{ choose n from {SECRET_NUMBERS} by all {SECRETLY}\ntold = count(n) }}",
                f"{on} {{ may choose n from {SECRET_NUMBERS} by all {SECRETLY}\ntold += 1 }}",
                f"{on} {{ choose 2 cs from walker.sleeve {SECRETLY}\nmove(cs, walker.hand) }}",
                f"{on} {{ let n = hidden_roll()\nguess_at(n) }}",
                f"{on} {{ let n = 0\nfor w in walkers {{ n += w.bid\n{ASKING_EACH} }} }}",
                f'{on} {{ let n = {number}\nmay "Is it {{n}}?" {{ told += 1 }} }}',
                f'{on} {{ say("It is {{walker.bid}}.") }}',
                f"{on} {{ choose {SECRETLY} {{\n{SECRET_OPTIONS} }} }}",
                f"on card.gained when card is trick and card.good {{ {self.question()} }}",
                'on anyone card.gained when card == gem { may "Tell?" by other { told += 1 } }',
                f"on card.lost when card is trick and card.good {{ {self.question()} }}",
                "on card.moved when card == gem and round == 1 { told += prize / 109 }",
                f"{on} {{ may pay(chips: 2) {{ told += 1 }} }}",
                f"{on} {{ choose n from {SECRET_NUMBERS} {SECRETLY}\nwalker.oath = n }}",
                self.offer_of(own + self.public()),
                self.offer_of("true" + self.public()),
                f"score 1 when {own}",
            ]
        )

    def trick(self):
        number = self.pick(NOBODYS_NUMBERS)
        on = f"on {self.pick(MOMENTS)} when round <= 3{self.public()}"
        rule = self.pick(
            [
                f"{on} {{ {self.question()} }}",
                f"{on} {{ {self.question()}\ndiscard(this) }}",
                f"{on} and {self.pick(OWN_TESTS)} {{ {self.question()} }}",
                f"{on} and walker.bid == 109 {{ walker.tips += 1 }}",
                self.offer_of("true" + self.public()),
                "score walker.bid",
                "on anyone alarm { may discard(this) { cancel() } }",
                f"{on} {{ may show(this) {{ lasting 1 turn {{ modify move.distance += 1 }} }} }}",
                f"on card.gained {{ {self.question()} }}",
                f"on card.lost when card == this {{ {self.question()} }}",
                f"on {self.pick(MOMENTS)} when prize > 109{self.public()} {{ told += 1 }}",
                f"modify {self.pick(VALUES)} += 1 when {number} == 1{self.public()}",
                f"forbid card.lose when {number} == 1",
                self.offer_of(f"{number} == 1"),
                f"{on} {{ may choose c from [dud, gem] {SECRETLY}\nborrow(c) }}",
            ]
        )
        return f"trick {self.fresh()} {{ copies: {self.pick([1, 6])}\n{rule}\n}}"
