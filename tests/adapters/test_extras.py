import sys
from importlib import import_module

import pytest


@pytest.mark.parametrize(
    ("extra", "package"), [("openspiel", "pyspiel"), ("pettingzoo", "pettingzoo")]
)
def test_a_missing_extra_says_what_to_install(monkeypatch, extra, package):
    for missing in (package, "numpy", "gymnasium"):
        monkeypatch.setitem(sys.modules, missing, None)
    monkeypatch.delitem(sys.modules, f"barkrules.adapters.{extra}", raising=False)
    with pytest.raises(ImportError) as caught:
        import_module(f"barkrules.adapters.{extra}")
    assert str(caught.value).startswith(f'this needs {package}; install it with: pip install "')
    assert str(caught.value).endswith(f'(or pip install ".[{extra}]" in a clone of barkrules)')
