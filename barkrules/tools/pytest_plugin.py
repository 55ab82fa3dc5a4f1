"""Lets pytest collect card tests. It is loaded by every pytest run, so it imports nothing yet."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("bark_packs", "Folders of packs that tested packs need.", type="paths")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".bark" or file_path.name.startswith((".", "~$")):
        return None
    from barkrules.tools.pytest_items import card_file, holds_tests

    return card_file(parent, file_path) if holds_tests(file_path) else None
