"""The codes for mistakes in finding, reading and parsing packs: a title and help for each."""

from barkrules.vocabulary import limits

_FILE_MB, _PACK_MB = limits.FILE_BYTES // 2**20, limits.PACK_BYTES // 2**20

CODES: dict[str, tuple[str, str]] = {
    "B001": (
        "No such pack",
        (
            "A pack is given as the name of a bundled or installed pack, or as the path of a "
            "folder or file."
        ),
    ),
    "B002": (
        "A file cannot be read",
        (
            "The message gives the system's reason. Card files must be ordinary files that you "
            "may read: pipes, devices and links that lead nowhere are refused."
        ),
    ),
    "B003": (
        "A file is not UTF-8",
        (
            "Card files are UTF-8 text, with or without a byte order mark. Choose Save As in "
            "your editor and set the encoding to UTF-8. The position is the first character "
            "that could not be read."
        ),
    ),
    "B004": (
        "A file or pack is too large",
        (
            f"A file may be {_FILE_MB} MB, and a pack {_PACK_MB} MB in {limits.PACK_FILES:,} "
            f"files, with {limits.PACK_WORDS:,} words, signs and lines in all. Split a large file "
            "in two, or a large pack into packs that need each other."
        ),
    ),
    "B005": (
        "A file is outside the pack",
        (
            "A pack cannot read files outside its own folder. Copy the cards or the picture in. "
            "Cards can also be a pack of their own, listed under `needs`."
        ),
    ),
    "B006": (
        "No card files",
        (
            "A card file's name ends in `.bark`, in any letter case; some editors add `.txt` "
            "without showing it. Subfolders count too, but not names that start with a dot."
        ),
    ),
    "B007": (
        "A file could not be formatted",
        (
            "The file is as it was. Either it could not be written, or the new layout would "
            "have changed its meaning, which can happen when a name is spelt like a keyword."
        ),
    ),
    "B010": (
        "No pack declaration",
        (
            'One file of a pack says what the pack is called, as in `pack my_pack "My Pack" { '
            'version: "1.0.0" }`. To check one file of a larger pack, give the pack\'s folder.'
        ),
    ),
    "B011": (
        "Two pack declarations",
        (
            "A folder, with all its subfolders, is one pack. Keep packs in separate folders and "
            "give each folder by itself."
        ),
    ),
    "B012": (
        "A mistake in the pack declaration",
        (
            'It may hold `version: "1.0.0"`, `needs: [other_pack]` and `text: "..."`, each '
            "once. Rules that always apply go in a `rule`."
        ),
    ),
    "B013": (
        "A needed pack is missing",
        (
            "Each id under `needs` is looked for among the packs given with this one, then the "
            "bundled packs, then the installed ones. Every pack needs `base` without saying so. "
            "`export`, `import` and `render` take the folder of a needed pack with `--needs`."
        ),
    ),
    "B014": (
        "Packs need each other",
        (
            "Packs load after the packs they need, so needs cannot form a circle. Move what "
            "both use into a third pack, or join them into one."
        ),
    ),
    "B015": (
        "Two packs with one id",
        (
            "Saves and other packs refer to a pack by its id, so two that differ cannot share "
            "one. Leave one out or rename it. To alter a bundled pack, write a new one that "
            "uses `extend`, `replace` and `remove`."
        ),
    ),
    "W001": (
        "A folder has the name of a bundled pack",
        (
            "In a program, a bundled name always means the bundled pack, so your folder was not "
            "read. Write `./name` for the folder, or rename it."
        ),
    ),
    "B016": (
        "A picture is missing, or is no picture",
        (
            '`art: "art/rex.png"` names a PNG, JPEG or WebP file by its path from the folder of '
            "the pack. Write its capitals as the file has them, since most systems tell them apart."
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
            "The message says what could have come next. Each field, rule or statement stands "
            "on its own line or after a comma. A line goes on after an operator, inside `( )` "
            "and `[ ]`, and when the next starts with `and`, `or`, `when`, `where`, `else` or "
            "`{`."
        ),
    ),
    "B102": (
        "A brace or bracket has no partner",
        (
            "Each `{`, `(` and `[` needs its `}`, `)` or `]`. Which one lacks it is judged from "
            "the indentation, so look at the lines nearby too."
        ),
    ),
    "B103": (
        "A quote is never closed",
        (
            'Text in `"` ends on the line where it starts. For several lines, put `"""` before '
            "and after them."
        ),
    ),
    "B104": (
        "Text is quoted wrongly",
        (
            "Text goes between straight double quotes. Word processors turn these into curly "
            'ones, which are fine only inside the text. There, write `\\"` for a straight quote, '
            "`\\n` for a new line and `\\\\` for a backslash."
        ),
    ),
    "B105": (
        "A wrong or misspelt keyword",
        (
            "Keywords are in lower case. A rule's condition follows `when`, a list's filter "
            "follows `where`, and `if` starts a statement. Conditions use `and`, `or` and "
            "`not`."
        ),
    ),
    "B106": (
        "A mix-up of `:`, `=` and `==`",
        (
            "A field takes a colon: `pay: 12`. One equals sign sets a value: `let bonus = 2`. "
            "Two compare: `when dog.speed == 5`."
        ),
    ),
    "B107": (
        "Not a whole number",
        (
            "Numbers are whole and carry no currency sign: `pay: 12`. A version is text, so it "
            "goes in quotes."
        ),
    ),
    "B108": (
        "Not an id",
        (
            "An id is one word of the letters a to z, digits and `_`, with no digit first. The "
            "name that players see follows it in quotes and may hold anything: `dog mr_bones "
            '"Mr. Bones" { }`.'
        ),
    ),
    "B109": (
        "A line is in the wrong place",
        (
            "Fields and rules stand inside a card; statements stand inside `on`, `do`, `def` or "
            "`test`. If the line seems to be in the right place, look above it for a spare "
            "`}`."
        ),
    ),
    "B110": (
        "Nested too deeply",
        (
            f"Braces, brackets and operators may stand {limits.NESTING} deep. Each `+` of a long "
            "sum and each `else if` counts as a level. Name a part with `let`, move it into a "
            "`def`, or use `sum` on a list."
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
