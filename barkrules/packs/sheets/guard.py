"""The apostrophe that keeps a spreadsheet program from taking text for something else."""

from __future__ import annotations

import re

ERROR = re.compile(r"#(?:N/A|(?:NULL|DIV/0|VALUE|REF|NUM|SPILL|CALC|ERROR)!|NAME\?)|Err:[0-9]{3}")
"""What a cell shows in place of a formula's result."""

_GUARD = "'"
_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_NUMBER_OR_DATE = rf"(?=\D*+\d)(?:[-+.,/:%()$€£¥\s\d]|(?<=[\d.])[et](?=[-+\d])|[ap]m|{_MONTH})++"
_MISTAKEN = re.compile(
    rf"{_GUARD}*+(?:\s*+[-=+@]|(?:true|false|{ERROR.pattern}|{_NUMBER_OR_DATE})\Z)", re.IGNORECASE
)


def is_mistaken(text: str) -> bool:
    """Whether it would become a formula, a number, a date, a truth value or an error."""
    return bool(_MISTAKEN.match(text))


def guarded(text: str) -> str:
    return _GUARD + text if is_mistaken(text) else text


def unguarded(text: str) -> str:
    """Also for workbooks, since a CSV file that is saved as one keeps its guards."""
    return text[1:] if text.startswith(_GUARD) and is_mistaken(text) else text
