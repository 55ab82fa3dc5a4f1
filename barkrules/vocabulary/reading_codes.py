"""The codes for mistakes in finding, reading and parsing packs: a title and help for each."""

from barkrules.vocabulary import limits

_FILE_MB, _PACK_MB = limits.FILE_BYTES // 2**20, limits.PACK_BYTES // 2**20

CODES: dict[str, tuple[str, str]] = {
    "B001": (
        "No such pack",
        (
            "barkrules cannot find the pack that you named. Give the path of its folder or "
            "file, or the name of a pack that is bundled or installed."
        ),
    ),
    "B002": (
        "A file cannot be read",
        (
            "The file is missing, or your computer will not let barkrules open it. The message "
            "gives the reason. It must be an ordinary file, and not a pipe, a device or a "
            "broken link."
        ),
    ),
    "B003": (
        "A file is not UTF-8",
        (
            "The file was saved in another encoding than UTF-8. Choose Save As in your editor, "
            "and set the encoding to UTF-8, with or without a byte order mark. The message "
            "points at the first character that could not be read."
        ),
    ),
    "B004": (
        "A file or pack is too large",
        (
            f"A file may be {_FILE_MB} MB. A pack may be {_PACK_MB} MB, and have "
            f"{limits.PACK_FILES:,} files and {limits.PACK_WORDS:,} words, signs and lines. "
            "Split a large file in two, or a large pack into several packs."
        ),
    ),
    "B005": (
        "A file is outside the pack",
        (
            "A pack can use only the files in its own folder. Copy the cards, the sheet or the "
            "picture into it. To share cards between packs, make them a pack of their own and "
            "list it under `needs`."
        ),
    ),
    "B006": (
        "No card files",
        (
            "The folder has no file whose name ends in `.bark`. Some editors add `.txt` to the "
            "name without showing it. Files in subfolders count too, but files and folders "
            "whose names start with a dot do not."
        ),
    ),
    "B007": (
        "A file could not be formatted",
        (
            "`barkrules fmt` left this file as it was. Either it could not write the file, or "
            "the new layout would have changed the meaning. That can happen when one of your "
            "names is a word of the language, such as `when`; rename it."
        ),
    ),
    "B010": (
        "No pack declaration",
        (
            "Every pack needs one line that says what it is called, such as `pack my_pack { }`. "
            "Put it in any of its files. If this file is part of a larger pack, give the folder "
            "of the pack instead."
        ),
    ),
    "B011": (
        "Two pack declarations",
        (
            "A folder and its subfolders are one pack, so only one `pack` line can stand there. "
            "Take one out, or keep each pack in a folder of its own."
        ),
    ),
    "B012": (
        "A mistake in the pack declaration",
        (
            "The braces after `pack` can hold `version`, `needs`, `sheets` and `text`, each "
            "once. A rule that always applies goes in a `rule` card, outside these braces."
        ),
    ),
    "B013": (
        "A needed pack is missing",
        (
            "A pack listed under `needs` was not found. Check its spelling. If it is neither "
            "bundled nor installed, give its folder too, as in `barkrules check my_pack "
            "other_pack`. With `export`, `import` and `render`, give it after `--needs`."
        ),
    ),
    "B014": (
        "Packs need each other",
        (
            "A pack loads after the packs that it needs, so two packs cannot need each other. "
            "Move what both use into a third pack, or join them into one."
        ),
    ),
    "B015": (
        "Two packs with one id",
        (
            "Two different packs have the same id, so a saved game could not tell them apart. "
            "Rename one, or leave it out. To change a bundled pack, write a pack with a new id "
            "that uses `extend`, `replace` and `remove`."
        ),
    ),
    "W001": (
        "A folder has the name of a bundled pack",
        (
            "Your program named a bundled pack, and you have a folder of the same name. The "
            "bundled pack was loaded. To load your folder, write `./` before its name, or "
            "rename it."
        ),
    ),
    "B016": (
        "A picture is missing, or is no picture",
        (
            "`art` must name a PNG, JPEG or WebP file. Give its path from the folder of the "
            "pack, with the same capital letters as the file has."
        ),
    ),
    "B017": (
        "A picture is too large",
        (
            f"A picture may be {limits.ART_BYTES // 2**20} MB and {limits.ART_PIXELS // 10**6} "
            f"million pixels, and those of a pack {limits.PACK_ART_BYTES // 2**20} MB together. A "
            "width of 750 pixels is enough for a sharp print."
        ),
    ),
    "B101": (
        "Something does not belong here",
        (
            "barkrules could not follow the line from this point, and the message says what it "
            "expected. Put each field, rule or statement on a line of its own, or put commas "
            "between them. A long line can break after an operator, inside `( )` or `[ ]`, or "
            "before `and`, `or`, `when`, `where`, `else` or `{`."
        ),
    ),
    "B102": (
        "A brace or bracket has no partner",
        (
            "Each `{`, `(` and `[` must be closed by its `}`, `)` or `]`. barkrules guesses "
            "from the indentation which one is left open, so look at the lines nearby too."
        ),
    ),
    "B103": (
        "A quote is never closed",
        (
            'Text that starts with `"` must end with `"` on the same line. For text of several '
            'lines, put `"""` before and after it.'
        ),
    ),
    "B104": (
        "Text is quoted wrongly",
        (
            "Text goes between straight double quotes. Word processors often turn them into "
            'curly ones, so type them again in a plain text editor. Inside the text, write `\\"` '
            "for a straight quote, `\\n` for a new line and `\\\\` for a backslash."
        ),
    ),
    "B105": (
        "A wrong or misspelt keyword",
        (
            "A word of the language is misspelt, or another is needed here. These words are all "
            "in lower case. Use `when` for the condition of a rule, `where` to pick items from "
            "a list, and `if` between the braces of `on` or `do`. Join conditions with `and`, "
            "`or` and `not`."
        ),
    ),
    "B106": (
        "A mix-up of `:`, `=` and `==`",
        (
            "A printed field takes a colon, as in `pay: 12`. One equals sign sets something, as "
            "in `let bonus = 2`. Two equals signs compare, as in `when dog.speed == 5`."
        ),
    ),
    "B107": (
        "Not a whole number",
        (
            "Write numbers without a decimal point or a dollar sign, as in `pay: 12`. A version "
            'is text, so it goes in quotes: `version: "1.0.0"`.'
        ),
    ),
    "B108": (
        "Not an id",
        (
            "An id is the one word by which rules name a card. It is made of the letters a to "
            "z, digits and `_`, and does not start with a digit. The name that players see "
            "comes after it in quotes, and can be anything."
        ),
    ),
    "B109": (
        "A line is in the wrong place",
        (
            "Fields and rules go inside the braces of a card. A line that does something goes "
            "inside the braces of `on`, `do`, `def` or `test`, which say when it happens. If "
            "the line seems to be in the right place, look above it for a spare `}`."
        ),
    ),
    "B110": (
        "Nested too deeply",
        (
            f"Braces, brackets and operators can stand at most {limits.NESTING} deep inside each "
            "other. Each `+` of a long sum counts as one level, and so does each `else if`. "
            "Give a part a name with `let` or `def`, or use `sum` on a list."
        ),
    ),
    "B111": (
        "A number is too large",
        (f"Whole numbers run from -{limits.NUMBER:,} to {limits.NUMBER:,}."),
    ),
    "B112": (
        "Too many mistakes to list",
        (
            "Mend the ones shown and check again. If nearly every line is reported, the file "
            "may not be card text at all."
        ),
    ),
    "B113": (
        "An id, name or text is too long",
        (
            f"An id may have {limits.ID_LENGTH} characters, a display name {limits.NAME_LENGTH}, "
            f"a board's map {limits.MAP_LENGTH:,}, and any other text {limits.TEXT_LENGTH:,}. "
            "Shorten it, or move what players need not read into a comment."
        ),
    ),
}
