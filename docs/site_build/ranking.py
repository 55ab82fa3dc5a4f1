"""Makes search put the entry of a name above the pages and longer words that merely resemble it."""

import json
import re
from pathlib import Path

# The first pattern that fits an address gives its weight. A method's name is two common words.
WEIGHTS = {
    r"reference/api\.html#barkrules\.[A-Z]\w*\.": 4,
    r"reference/(hooks|verbs|functions)\.html#": 8,
    r"cookbook/.*#": 5,
}


def weigh(site):
    path = Path(site, "search/search_index.json")
    index = json.loads(path.read_text(encoding="utf-8"))
    for entry in index["docs"]:
        fitting = (WEIGHTS[each] for each in WEIGHTS if re.match(each, entry["location"]))
        entry["boost"] = next(fitting, 1)
    path.write_text(json.dumps(index, separators=(",", ":")), encoding="utf-8")
