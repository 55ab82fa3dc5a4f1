"""The playground's Python is in no package, so tests import it from where it lies."""

from importlib import import_module

import pytest

from tests.docs.pages import ROOT


@pytest.fixture
def module_of_the_site(monkeypatch):
    for folder in "playground/python", "examples/table", "site_build":
        monkeypatch.syspath_prepend(ROOT / "docs" / folder)
    return import_module
