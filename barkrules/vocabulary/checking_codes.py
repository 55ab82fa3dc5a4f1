"""The codes for mistakes in what card text means, and for warnings: a title and help for each."""

from barkrules.vocabulary import limits

CODES: dict[str, tuple[str, str]] = {
    "B201": (
        "A name is taken",
        (
            "This name is used twice. Two cards of one kind in one pack need different ids, and "
            "a card can give each field only once. You also cannot declare a type, field or "
            "hook that is built in. Rename one of the two, or take it out."
        ),
    ),
    "B202": (
        "A name could mean several things",
        (
            "Two kinds of card, or two packs that you need, use this name. Say which you mean "
            "by writing the kind or the pack before it, as in `action.sniff` or "
            "`my_pack.my_card`."
        ),
    ),
    "B203": (
        "No such kind or type",
        (
            "A card starts with its kind, such as `dog`, `event`, `goal` or `rule`, and this "
            "word is not a kind or a type. Check its spelling. To make a new kind, declare it "
            "with `kind`. To use one from another pack, list that pack under `needs`."
        ),
    ),
    "B204": (
        "No such value, permission or moment",
        (
            "After `modify`, `allow`, `forbid` or `on` comes the name of a hook, and there is "
            "no hook of this name. Check its spelling. Something that a walker has, such as "
            "`walker.tips`, is not a hook: change it with `=`, `+=` or `-=` inside `on` or "
            "`do`."
        ),
    ),
    "B205": (
        "No such name",
        (
            "Nothing of this name is known here. Check its spelling, and write ids without "
            "quotes. What belongs to a walker needs `walker.` before it. Names such as `dog` "
            "and `step` exist only in a rule whose hook gives them. To use a name from another "
            "pack, list that pack under `needs`."
        ),
    ),
    "B206": (
        "No such field",
        (
            "The thing before the dot has no field of this name. A list has no fields at all, "
            "so use a function such as `count` on it. If the thing can be any kind of card, "
            "test its kind first, as in `card is dog and card.foster`."
        ),
    ),
    "B207": (
        "No such verb or function",
        (
            "There is no verb, function or `def` of this name. Check its spelling. What a verb "
            "acts on goes between the round brackets after it, as in `track(walker)`."
        ),
    ),
    "B208": (
        "A field or block does not belong here",
        (
            "This kind of card has no such field or block. Check its spelling. To print "
            "something new on every card of a kind, declare the field first, as in `extend kind "
            "dog { fluffy: bool = false }`."
        ),
    ),
    "B209": (
        "Something is missing",
        (
            "The message names a part that must be there. A card needs each field that has no "
            "default. An offer needs an id and a `do`, a pet needs an id, and `choose { }` "
            "needs at least one `option`."
        ),
    ),
    "B210": (
        "There is no walker here",
        (
            "This rule runs once for the whole table, so it is not clear which walker is meant. "
            "Use a moment that comes to each walker, or write `for walker in walkers { ... }`. "
            "To ask one walker a question, add `by first_walker`."
        ),
    ),
    "B301": (
        "The wrong type",
        (
            "One sort of thing is needed here, and you gave another. The message names both. "
            "For example, a condition must be true or false, so a number needs a comparison "
            "such as `> 0`. A list is not the same as one of its items."
        ),
    ),
    "B302": (
        "This may be none",
        (
            "Sometimes there is no such thing, as there is no event in the first round. It is "
            "then `none`, and cannot be used. Test for that first: write `x != none and` before "
            "the condition, or put the line inside `if x != none { ... }`."
        ),
    ),
    "B303": (
        "The wrong form for this hook",
        (
            "Each hook goes with its own word: a value with `modify`, a permission with `allow` "
            "or `forbid`, and a moment with `on`. `fire` works only for a moment that a pack "
            "declares. `anyone` works only for a hook that belongs to one walker."
        ),
    ),
    "B304": (
        "The wrong number of arguments",
        (
            "There are too many or too few things between the round brackets. The message shows "
            "what belongs there. To ask a hook about another walker, put that walker first."
        ),
    ),
    "B305": (
        "This comparison can never hold",
        (
            "The two sides are different sorts of thing, so they can never be equal. For "
            "example, a space is never a neighborhood, and a walk is never a dog. The same goes "
            "for `in` and the items of its list. Most often, one side lacks a field such as "
            "`.neighborhood` or `.dog`."
        ),
    ),
    "B306": (
        "This cannot be printed on a card",
        (
            "A printed field is the same in every game, so it holds only a plain number, text, "
            "id or list. For something that changes in play, write a `modify` rule or keep it "
            "in a `var`."
        ),
    ),
    "B307": (
        "A first value or a type is needed",
        (
            "A variable that holds a card or a word of an enum needs something to start as. "
            "Give it a first value with `=`, or put `?` after its type so that it starts as "
            "`none`. A `let` that starts empty and is never filled needs a type, as in `let "
            "dogs: [dog] = []`."
        ),
    ),
    "B308": (
        "A number is out of range",
        (
            "This number is too small or too large, and the message says what is allowed. For "
            "example, a cost cannot be below zero, a die needs at least one face, and the "
            "default of a setting must lie between its `min` and its `max`."
        ),
    ),
    "B401": (
        "A verb inside a formula",
        (
            "A verb changes the game or uses chance, so it must run exactly once. That rules "
            "out `when`, `where`, `modify` and `score`, which are worked out again and again, "
            "and any part of a line that may be skipped, as after `and`. Use the verb earlier, "
            "inside `on` or `do`, and keep its result with `let` or in a `var`."
        ),
    ),
    "B402": (
        "This line does nothing",
        (
            "A function works something out, but this line does not use the result. Add it to "
            "something, keep it with `let`, or test it with `if`."
        ),
    ),
    "B403": (
        "This cannot stand here",
        (
            "These words are right, but belong somewhere else, and the message says where. For "
            "example, `do` belongs in an offer, and `given` and `expect` belong in a test."
        ),
    ),
    "B404": (
        "This cannot be changed",
        (
            "This cannot be set with `=`, `+=` or `-=`, and the message says what to use "
            "instead. A value changes through a `modify` rule. A pile or a walker's space "
            "changes through a verb, such as `move` or `place`. A setting stays the same for "
            "the whole game."
        ),
    ),
    "B405": (
        "Something depends on itself",
        (
            "To work this out, the game would first have to know the answer. A `def` cannot use "
            "itself, and a rule on a value or permission cannot read that same hook, even by "
            "way of others. The message lists the circle. Read what the value is made from "
            "instead, or declare a value of your own with a `min`."
        ),
    ),
    "B501": (
        "A list is too long",
        (
            f"A list can hold at most {limits.LIST_ITEMS:,} items. A range in a printed field, "
            f"such as `rounds`, can hold at most {limits.ROUNDS}. Use a condition in place of a "
            "long range."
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
            "Some text is copied onto many cards: the fields of a kind, the lines of an `extend "
            "every`, and the rules of a card with `copies`. There is a limit to that, and to "
            "the pets on one dog card. The message gives the number. Put rules that many cards "
            "share in one `rule`."
        ),
    ),
    "B505": (
        "Defs or values are nested too deeply",
        (
            "One `def` uses another, which uses another, and this chain is too long. Values and "
            "permissions that read each other make such chains too. The message gives the "
            "limit. Join some of the steps into one."
        ),
    ),
    "B506": (
        "The rules are too large",
        (
            "One rule or `def`, or all the rules of the loaded packs together, would take too long "
            "to load. The message gives the limit. Put what many cards repeat in a `def`, and "
            "write a loop in place of many similar lines."
        ),
    ),
    "B601": (
        "Two packs conflict",
        (
            "Two packs change the same thing, and nothing says which one wins. They replace the "
            "same card, set the same field, or each bring a board. List one under the `needs` "
            "of the other, and the one that needs it wins. Two decks for one kind of card can "
            "never be loaded together."
        ),
    ),
    "B602": (
        "A mistake in the board",
        (
            "Every row of a map needs the same number of cells. Each cell is the `key` of a "
            "neighborhood, or `.` where there is no space. A pack can have only one board, and "
            "a game needs one to play on."
        ),
    ),
    "W201": (
        "A rule never applies",
        (
            "This rule can never do anything, and the message says why. The rules of a card "
            "hold only while it is in play, and an instant event is gone at once. A rule that "
            "should always hold belongs in a `rule` card. One that should outlast its card "
            "belongs in `lasting`."
        ),
    ),
    "W202": (
        "Something is not used",
        (
            "You declared a variable, pile, deck, setting, `let`, die, face or action, and nothing "
            "uses it. Use it, or take it out. If you do not need the result of a verb, leave out "
            "the `let` before it."
        ),
    ),
    "W203": (
        "Two rules set one value",
        (
            "Two rules set the same value with `=` at the same time, so one of them is always "
            "overruled. Take one out, give each its own `when`, or use `+=` so that both count."
        ),
    ),
    "W204": (
        "A dog's home is not on the board",
        (
            "Only dogs that live on the board are dealt. Put the neighborhood's key on the map, "
            "say what it `becomes` on this board, or give the dog another home."
        ),
    ),
    "W205": (
        "A dog has no pay",
        "Only a foster dog goes without. Give it a `pay`, which may be 0, or `foster: true`.",
    ),
    "W206": (
        "A def or hook hides another pack's",
        (
            "Your own cards use yours, but the other pack's cards go on using theirs. To change it "
            "for both, write `replace def` or a rule on the hook. Or give yours another name."
        ),
    ),
    "W207": (
        "A line cannot do what it says",
        (
            "The line is legal, but play will ignore it or do something else. The message says "
            "why, and what to write instead."
        ),
    ),
    "W208": (
        "A space cannot be reached",
        (
            "Walls or gaps cut it off from the rest of the board. Open a way on the map, make it "
            "a train stop, or join it to another space with a `link`."
        ),
    ),
    "W209": (
        "A question gives a secret away",
        (
            "Everyone sees who is asked. Walkers who lack a hidden card or a secret are asked too, "
            "but only a `may` that opens the block and goes to its own walker. Open with one, as "
            'in `may "Play it?" { ... }`, or first do something that all can see, such as '
            "`show(this)`."
        ),
    ),
}
