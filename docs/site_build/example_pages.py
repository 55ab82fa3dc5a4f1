"""A page for each folder and program in docs/examples, showing its files."""

import re
from pathlib import Path

from markup import code, fence

EXAMPLES = Path(__file__).parents[1] / "examples"
FIRST = ("pack", "server")
LANGUAGES = {
    ".bark": "bark",
    ".py": "python",
    ".html": "html",
    ".css": "css",
    ".js": "js",
    ".csv": "text",
}


def _files(example):
    found = example.rglob("*") if example.is_dir() else [example]
    shown = [path for path in found if path.suffix in LANGUAGES]
    return sorted(shown, key=lambda path: (path.stem not in FIRST, path.stem == "tests", path))


def pages():
    for example in sorted(EXAMPLES.iterdir()):
        parts = []
        for path in _files(example):
            text = path.read_text(encoding="utf-8")
            parts += [f"## {code(path.name)}", fence(LANGUAGES[path.suffix], text)]
        if parts:
            place = f"In the repository, this is `docs/examples/{example.name}`."
            opening = [f"# Example: {example.stem.replace('_', ' ')}", place]
            yield f"examples/{example.stem}.md", "\n\n".join(opening + parts)


def link_to_pages(markdown):
    """Pages link to an example's own files, so that the link works in the repository too."""
    return re.sub(r"(\]\((?:\.\./)?examples/\w+)[\w./]*\)", r"\1.md)", markdown)
