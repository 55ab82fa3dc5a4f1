"""Packs in the released language that put a word to some use, each with a test of its meaning.

`@` stands for the word, `<` and `>` in braces for the parts of one with a dot, and `§` for a number
that sets one word's names apart from another's. The first release passes all of these tests.
"""

GAIN = "walker.treats +="


def pack(declarations, body, steps="", rules="", given=""):
    """The body runs once, at a moment that has gained names, and must leave two treats."""
    return f"""{declarations}
    var armed§: bool
    rule r§ {{
      on tips.gained when armed§ {{
        let zero = 0
        {body}
      }}
      {rules}
    }}
    test "@" {{
      given {{ walking: [aku]\n{given} }}
      armed§ = true
      walker.tips += 1
      {steps}
      expect walker.treats == 2
    }}"""


def field_of(owner, owners):
    return pack(f"var @: int per {owner}", f"for it in {owners} {{ it.@ += 2\n{GAIN} it.@ }}")


PLAIN = {
    "variable": pack(
        "var @: int",
        f"@ += 1\n{GAIN} @\nlasting @ turns {{ score 0 }}",
        "expect scored(r§) == 7",
        "score @\nscore @ when true\nscore @ + 1",
        "@: 1",
    ),
    "pile": pack("pile @: dog", f"draw(dog_deck, @, 2)\n{GAIN} count(@)"),
    "walker's field": field_of("walker", "[walker]"),
    "walk's field": field_of("walk", "walker.walks"),
    "space's field": field_of("space", "[walker.space]"),
    "action's field": field_of("action", "[pick_up]"),
    "printed field": pack("extend kind dog { @: int = 2 }", f"{GAIN} aku.@"),
    "local": pack(
        "",
        f"if true {{ let @ = walker\nchoose n from [1] by @\n@.treats += n }}\n"
        f"for @ in [0] {{ {GAIN} @ }}\nchoose @ from [1]\n{GAIN} @",
    ),
    "formula": pack("def @(n: int) = n + 1", f"{GAIN} @(1)", "expect @(1) == 2", "score @(1)"),
    "def": pack(f"def @(n: int) {{ {GAIN} n }}", "@(1)", "@(1)"),
    "value": pack("value @ { default: 1 }", f"{GAIN} @", rules="modify @ += 1"),
    "moment": pack("moment @(n: int)", "fire(@, 2)", rules=f"on @ when n > 1 {{ {GAIN} n }}"),
    "card": pack("rule @ { score 2 }", f"let it = @\n{GAIN} scored(it)"),
    "kind": pack(
        "kind @ { n: int }\n@ c§ { n: 1 }\nvar v§: int per @ = 1",
        f"for it in every(@) {{ {GAIN} it.n + it.v§ }}",
    ),
    "word": pack("enum e§ { @, b§ }\nvar v§: e§ = @", f"let it = @\nif v§ == it {{ {GAIN} 2 }}"),
}
DOTTED = {
    "value": PLAIN["value"],
    "moment": PLAIN["moment"],
    "card's field": pack("kind k§ { {>}: int }\nk§ {<} { {>}: 2 }", f"{GAIN} @"),
    "pack's variable": pack("var {>}: int", f"@ += 2\n{GAIN} @"),
}


def filled(text, word, number):
    root, _, last = word.partition(".")
    for sign, part in (("@", word), ("{<}", root), ("{>}", last), ("§", str(number))):
        text = text.replace(sign, part)
    return text
