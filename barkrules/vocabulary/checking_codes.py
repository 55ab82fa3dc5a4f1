"""The codes for mistakes in what card text means, and for warnings: a title and help for each."""

from barkrules.vocabulary import limits

CODES: dict[str, tuple[str, str]] = {
    "B201": (
        "A name is taken",
        (
            "A pack declares each id once for each kind, and a card gives each field once. Cards "
            "of different kinds may share an id, and so may different packs. The engine's own "
            "types, fields and hooks cannot be declared again."
        ),
    ),
    "B202": (
        "A name could mean several things",
        (
            "Two packs that you need, or two kinds of card, have this name, and nothing nearby "
            "says which is meant. Write the pack before it, as in `winter.blizzard`, or rename "
            "one."
        ),
    ),
    "B203": (
        "No such kind or type",
        (
            "A card starts with its kind, such as `dog`, `event`, `goal` or `rule`. A new kind is "
            "declared with `kind`. One from another pack needs that pack under `needs`."
        ),
    ),
    "B204": (
        "No such value, permission or moment",
        (
            "`modify`, `allow`, `forbid` and `on` name a hook: a built-in one, or one declared "
            "with `value`, `permission` or `moment`. Something stored, such as `walker.tips`, is "
            "no hook; change it with an assignment inside `on` or `do`."
        ),
    ),
    "B205": (
        "No such name",
        (
            "A bare name is a local, a variable, or the id of a card or enum word, from this pack "
            "or one that it needs. Ids are lower case and have no quotes. Names such as `dog` and "
            "`step` exist only in the rules of hooks that give them."
        ),
    ),
    "B206": (
        "No such field",
        (
            "The word after a dot must be a field of what stands before it. A list has no fields, "
            "and a `card` has only those of every card until `is` has tested its kind."
        ),
    ),
    "B207": (
        "No such verb or function",
        (
            "A call names a built-in verb or function, or a `def`. What it acts on goes in the "
            "round brackets, as in `track(walker)`."
        ),
    ),
    "B208": (
        "A field or block does not belong here",
        (
            "Each kind of card and declaration has its own fields. To print something new on the "
            "cards of a kind, write `extend kind dog { fluffy: bool = false }`."
        ),
    ),
    "B209": (
        "Something is missing",
        (
            "A field with no default must be given on each card. An offer needs an id and a `do`, "
            "a pet needs an id, and `choose { }` needs an option."
        ),
    ),
    "B210": (
        "There is no walker here",
        (
            "This text runs once for the whole table, so `walker` means nobody. Use a moment that "
            "comes to each walker, write `for walker in walkers { ... }`, or say `by "
            "first_walker`."
        ),
    ),
    "B301": (
        "The wrong type",
        (
            "Every expression has a type, known before play, and none turns into another by "
            "itself: a number is no condition, and a list is not its first item. The message names "
            "both types."
        ),
    ),
    "B302": (
        "This may be none",
        (
            "Something that may be `none` must be tested before it is used: with `when x != none`, "
            "inside `if x != none { ... }`, or after `x != none and`."
        ),
    ),
    "B303": (
        "The wrong form for this hook",
        (
            "A value goes with `modify`, a permission with `allow` or `forbid`, and a moment with "
            "`on`. Only a pack's own moments can be fired, and only a walker's moments take "
            "`anyone`."
        ),
    ),
    "B304": (
        "The wrong number of arguments",
        (
            "The message shows how the call is written. A walker's hook takes one more argument, "
            "in first place, when it is asked about another walker than the rule's own."
        ),
    ),
    "B305": (
        "This comparison can never hold",
        (
            "Both sides of `==` must be of one type, and so must an item and the list that it is "
            "looked for in. Compare `walk.dog` with a dog, not `walk` itself."
        ),
    ),
    "B306": (
        "This cannot be printed on a card",
        (
            "A field holds a plain number, text, id or list, the same in every game. For something "
            "that depends on the game, write a `modify` rule or keep it in a `var`."
        ),
    ),
    "B307": (
        "A first value or a type is needed",
        (
            "Numbers start as 0, `bool` as `false` and lists as empty, but a card or an enum has "
            "no such blank. Give a first value with `=`, or add `?` to the type so that it starts "
            "as `none`. A `let` that starts empty and is never filled needs its type written out."
        ),
    ),
    "B308": (
        "A number is out of range",
        (
            "The message gives the range. Costs cannot be below zero, a die needs a face, and a "
            "setting's default lies from its `min` to its `max`."
        ),
    ),
    "B401": (
        "A verb inside a formula",
        (
            "`when`, `where`, `modify` and `score` are worked out whenever the engine needs them, "
            "so they can neither change the game nor use chance. Nor can a part of a statement "
            "that may be skipped, as after `and`. Use the verb earlier, inside `on` or `do`, and "
            "keep its result with `let` or in a `var`."
        ),
    ),
    "B402": (
        "This line does nothing",
        "A function only works something out. Keep its result with `let`, or test it with `if`.",
    ),
    "B403": (
        "This cannot stand here",
        (
            "The words are known, but belong elsewhere: `do` in an offer, rules on a card, `given` "
            "and `expect` in a test. The message says where."
        ),
    ),
    "B404": (
        "This cannot be changed",
        (
            "Assignment changes a `let`, a `var`, a walker's supplies and a few other fields. "
            "Values change through `modify`, piles through verbs such as `move`, and settings not "
            "at all."
        ),
    ),
    "B405": (
        "Something depends on itself",
        (
            "A def cannot call itself, and a value or permission cannot read itself, directly or "
            "through others. The message lists the circle. For a lower bound, read what the value "
            "is made from instead, or declare a value of your own with a `min`."
        ),
    ),
    "B501": (
        "A list is too long",
        (
            f"A list holds at most {limits.LIST_ITEMS:,} items, and a range printed on a card at "
            f"most {limits.ROUNDS}."
        ),
    ),
    "B502": (
        "Loops are nested too deeply",
        (
            f"At most {limits.NESTED_LOOPS} loops can stand inside each other. `for`, `choose` "
            "and each `count`, `sum`, `any` or the like over a list are loops."
        ),
    ),
    "B503": (
        "The board is too large",
        f"A board has at most {limits.BOARD_SPACES:,} spaces and {limits.TRAIN_STOPS} train stops.",
    ),
    "B504": (
        "Too much is repeated on many cards",
        (
            "The fields of a kind, the lines of an `extend every` and the rules of a card with "
            "`copies` are repeated on each card, so they are limited, as are a dog's pets; the "
            "message gives the number. Put shared rules in one `rule`."
        ),
    ),
    "B505": (
        "Defs or values are nested too deeply",
        (
            "A def that uses a def, which uses another, and so on, makes a chain, as do values "
            "and permissions. Its length is limited, so that play never runs out of stack; the "
            "message gives the number. Join some of the links."
        ),
    ),
    "B601": (
        "Two packs conflict",
        (
            "Two packs that know nothing of each other replace one card, set one field of it, "
            "bring a board, or give one kind a deck. Load only one. Or, for all but decks, list "
            "one under the other's `needs`, so that the later wins."
        ),
    ),
    "B602": (
        "A mistake in the board",
        (
            "A pack has at most one board, and one must be left to play on. Each row of its map "
            "has the same number of cells, and each cell is the `key` of one neighborhood, or `.` "
            "for a gap."
        ),
    ),
    "W201": (
        "A rule never applies",
        (
            "A card's rules hold only while it is live, and only on hooks that something fires or "
            "reads. The message says what rules this one out. Most often it belongs in a `rule`, "
            "or in a `lasting` effect."
        ),
    ),
    "W202": (
        "A variable is not used",
        (
            "Nothing names this variable, pile, deck or setting, or reads this `let`. Use it or "
            "take it out. A verb can stand alone, without `let`."
        ),
    ),
    "W203": (
        "Two rules set one value",
        (
            "Two `modify ... =` of one pack always apply together, so only the order of their "
            "cards' ids, or of their lines, decides. Take one out, give each its own `when`, or "
            "use `+=`."
        ),
    ),
    "W204": (
        "A dog's home is not on the board",
        (
            "Only dogs that live on the board are dealt. Put the neighborhood's key on the map, or "
            "give the dog another home."
        ),
    ),
    "W205": (
        "A dog has no pay",
        "Only a foster dog goes without. Give it a `pay`, which may be 0, or `foster: true`.",
    ),
}
