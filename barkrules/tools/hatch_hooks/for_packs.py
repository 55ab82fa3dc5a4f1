"""Tells pip which files are part of this pack, and what its version is. You need not edit this."""

import html
import json
import os
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.version import InvalidVersion, Version

SHEETS = (".csv", ".tsv", ".xlsx")
PICTURES = (".png", ".jpg", ".jpeg", ".webp")
TEXT_OR_COMMENT = re.compile(r'""".*?"""|"(?:[^"\\\n]|\\.)*"|#[^\n]*', re.DOTALL)


class PackFiles(BuildHookInterface):  # type: ignore[type-arg]
    """The card files, the sheets that they name, and the pictures that either of those name."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root).resolve()
        files = list(own_files(root))
        chosen = card_files(files)
        for suffixes in SHEETS, PICTURES:
            said = " ".join(letters(words_in(file)) for file in chosen)
            chosen += [
                file
                for file in files
                if file.suffix.lower() in suffixes and letters(str(file.relative_to(root))) in said
            ]
        for file in chosen:
            place = Path(self.config.get("package", ""), file.relative_to(root))
            build_data["force_include"][str(file)] = place.as_posix()


class PackVersion(MetadataHookInterface):
    """pip is stricter about versions than barkrules, so `2.1-draft` becomes `2.1+draft`."""

    def update(self, metadata: dict[str, Any]) -> None:
        files = card_files(list(own_files(Path(self.root).resolve())))
        version = next(filter(None, map(version_in, files)), "0.0.0")
        try:
            metadata["version"] = str(Version(version))
        except InvalidVersion:
            number = re.match(r"\d+(\.\d+)*", version)
            rest = ".".join(re.findall(r"\w+", version[number.end() if number else 0 :]))
            metadata["version"] = f"{number[0] if number else 0}+{rest}".rstrip("+")


def own_files(root: Path) -> Iterator[Path]:
    """As barkrules sees a folder: no hidden file, virtual environment or link to the outside."""
    for folder, folders, names in os.walk(root):
        if "pyvenv.cfg" in names and Path(folder) != root:
            folders.clear()
            continue
        folders[:] = sorted(filter(is_authors, folders))
        files = (Path(folder, name) for name in sorted(filter(is_authors, names)))
        yield from (file for file in files if file.is_file() and root in file.resolve().parents)


def is_authors(name: str) -> bool:
    return not name.startswith((".", "~$")) and name not in ("__MACOSX", "__pycache__")


def card_files(files: list[Path]) -> list[Path]:
    """Each once, as a link to one would declare its cards a second time."""
    found = {
        file.resolve(): file
        for file in files
        if file.suffix.lower() == ".bark"
        or (file.suffix.lower() == ".json" and b'"barkrules_pack"' in file.read_bytes())
    }
    return list(found.values())


def version_in(file: Path) -> str | None:
    text = file.read_text("utf-8-sig")
    if file.suffix.lower() == ".json":
        return str((json.loads(text).get("pack") or {}).get("version") or "")
    # With other texts and comments blanked, no word or brace in them can mislead.
    text = TEXT_OR_COMMENT.sub(lambda it: "".join(re.findall(r'^"+\s*[\w.+-]+\s*"+$', it[0])), text)
    found = re.search(r'\bpack\s+\w+[^{}\n]*\s*\{[^{}]*?\bversion\s*:\s*"+\s*([\w.+-]+)', text)
    return found[1] if found else None


def words_in(file: Path) -> str:
    if file.suffix.lower() == ".xlsx":
        with zipfile.ZipFile(file) as book:
            xml = b" ".join(book.read(part) for part in book.namelist() if part.endswith(".xml"))
        return html.unescape(re.sub("<[^>]*>", "", xml.decode(errors="ignore")))
    text = file.read_text("utf-8-sig", errors="ignore")
    if file.suffix.lower() == ".json":
        return json.dumps(json.loads(text), ensure_ascii=False)
    return text


def letters(text: str) -> str:
    """What stays the same of a file's name in any quoting, letter case or encoding."""
    return re.sub("[^a-z0-9.]+", "", unicodedata.normalize("NFC", text).lower())
