"""The codes for mistakes in JSON packs and spreadsheets: a title and help for each."""

SET_ASIDE, FILTERED = "W803", "W804"
"""A designer sets cards aside on purpose, so the first of these fails not even a strict check."""

CODES: dict[str, tuple[str, str]] = {
    "B801": (
        "Not JSON",
        (
            "JSON has double quotes around keys and text, no comments, no comma after the last "
            "item and no key twice in one object. Write a line end inside text as `\\n`."
        ),
    ),
    "B802": (
        "Not the shape of a JSON pack",
        (
            "The file breaks `pack.schema.json` at the JSON path that the message starts with. "
            "Export any pack to `.json` for an example."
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
            "A sheet of cards has one row of headings, with `Name` or `Id` and a column for each "
            "printed field that its cards need. No two columns may mean the same."
        ),
    ),
    "B812": (
        "A cell cannot be used",
        (
            "The message says what the column takes. A cell that shows an error or a date, and a "
            "formula that was never worked out, have no value to read."
        ),
    ),
    "B813": (
        "A row cannot be used",
        (
            "Each card needs a name or an id of its own. A `pet` row follows its dog, or has an id "
            "like `dog_id/pet_id`. A `declaration` or `test` row holds only card text, under "
            "`rules`."
        ),
    ),
    "B820": (
        "A file cannot be written",
        (
            "Nothing was written or changed. `import` never replaces a file, and `export` does so "
            "only with `--force`."
        ),
    ),
    "B821": (
        "A pack does not fit the format",
        (
            "A spreadsheet's cell holds at most 32,767 characters. Shorten the card, or export "
            "to `.json`."
        ),
    ),
    "W801": (
        "A column is not a field",
        (
            "Its cells count as comments on the cards. If it should be a field, give it that "
            "field's name. To keep it without this warning, call it `Notes`, or `Notes (breed)`."
        ),
    ),
    "W802": (
        "A sheet was left out",
        (
            "No row of it has headings such as `Name` and `Speed`, so it was taken for a list or a "
            "calculation and not for cards. Hide the sheet to keep it without this warning."
        ),
    ),
    "W803": (
        "Part of a sheet is set aside",
        (
            "Hidden sheets and rows, cards with a count of 0, and formulas filled down past the "
            "last card are not cards. This only says what was left out, so it does not fail "
            "`check --strict`."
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
