import re
from pathlib import Path

from barkrules.vocabulary import testing

GUIDE = Path(__file__).parents[3] / "docs" / "guides" / "card-tests.md"


def test_the_guide_has_every_step_function_and_field():
    tables = [value for name, value in vars(testing).items() if name.isupper()]
    words = {word for table in tables if isinstance(table, dict) for word in table}
    assert {"roll", "stay", "offered", "walking", "age"} <= words
    assert words - set(re.findall(r"`(\w+)", GUIDE.read_text(encoding="utf-8"))) == set()
