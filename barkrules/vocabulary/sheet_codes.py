"""The codes for mistakes in JSON packs and spreadsheets: a title and help for each."""

SET_ASIDE, FILTERED = "W803", "W804"
"""A designer sets cards aside on purpose, so the first of these fails not even a strict check."""

CODES: dict[str, tuple[str, str]] = {
    "B801": (
        "Not JSON",
        (
            "The file is not valid JSON. Keys and text need double quotes. There can be no "
            "comments, no comma after the last item, and no key twice in one object. Write a "
            "new line inside text as `\\n`."
        ),
    ),
    "B802": (
        "Not the shape of a JSON pack",
        (
            "The file is JSON, but a key is missing, unknown or holds the wrong sort of value. "
            "The message starts with the place, such as `$.pack.needs`. To see a correct file, "
            "export any pack to `.json`. `pack.schema.json` describes the whole format."
        ),
    ),
    "B810": (
        "A spreadsheet cannot be read",
        (
            "The file is damaged, has a password, or is not what its name says. Save it again as "
            "an Excel workbook (`.xlsx`) or as CSV UTF-8."
        ),
    ),
    "B811": (
        "A mistake in the headings",
        (
            "A sheet of cards needs one row of headings. It must have `Name` or `Id`, and a "
            "column for each field that its cards need. Two columns cannot stand for the same "
            "field."
        ),
    ),
    "B812": (
        "A cell cannot be used",
        (
            "This cell does not hold what its column needs, and the message says what would do. "
            "A date cannot be used. Nor can a formula that shows an error, or one that your "
            "spreadsheet program has not worked out yet."
        ),
    ),
    "B813": (
        "A row cannot be used",
        (
            "Each card needs a name or an id that no other card has. A `pet` row must come "
            "below its dog, or have an id like `dog_id/pet_id`. A `declaration` or `test` row "
            "can hold only card text, in the column `rules`."
        ),
    ),
    "B820": (
        "A file cannot be written",
        (
            "The file is there already, or your computer will not let barkrules write it. "
            "Nothing was changed. `import` never replaces a file, so choose another folder. "
            "`export` replaces one if you add `--force`."
        ),
    ),
    "B821": (
        "A pack does not fit the format",
        (
            "Part of the pack is too large for this sort of file. For example, a cell of a "
            "spreadsheet holds at most 32,767 characters. Shorten the card, or export to "
            "`.json`."
        ),
    ),
    "W801": (
        "A column is not a field",
        (
            "No field has this name, so the cells of the column are read as comments. If it "
            "should be a field, correct the heading. If it is only for you, call it `Notes`, or "
            "`Notes (breed)`, and the warning goes away."
        ),
    ),
    "W802": (
        "A sheet was left out",
        (
            "This sheet has no row of headings such as `Name` and `Speed`, so no cards were "
            "read from it. If it holds cards, add the headings. If it does not, hide the sheet, "
            "and this warning goes away."
        ),
    ),
    "W803": (
        "Part of a sheet is set aside",
        (
            "Some rows were left out of the game: hidden rows and sheets, cards with a count of "
            "0, or formulas filled down past the last card. If you meant that, do nothing. This "
            "warning does not fail `check --strict`."
        ),
    ),
    "W804": (
        "A filter hides cards",
        (
            "The workbook was saved with a filter on. The rows that it hides are left out, like "
            "any hidden row. Clear the filter and save again to have every card."
        ),
    ),
}
