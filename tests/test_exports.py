import ast
import re
import subprocess
import sys
from pathlib import Path

import barkrules

ROOT = Path(__file__).parent.parent
CLIENT = ROOT / "docs" / "examples" / "typed_client.py"


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


def test_type_checkers_see_the_names_that_python_does():
    tree = ast.parse(Path(barkrules.__file__).with_suffix(".pyi").read_bytes())
    typed = {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias)} - {None}
    assert typed == set(barkrules.__all__)
    assert all(hasattr(barkrules, name) for name in typed)


def test_each_use_imports_only_what_it_needs():
    program = """
import sys, barkrules
def loaded(*parts): return [m for m in sys.modules if m.startswith(parts)]
assert not loaded("barkrules.", "pydantic", "lark")
assert barkrules.check("double_dogs") is not None
assert not loaded("barkrules.knowledge", "barkrules.game", "barkrules.compiler")
barkrules.load().new_game(2)
assert not loaded("barkrules.knowledge.model", "barkrules.saves")
"""
    assert python("-c", program).stderr == ""


def test_the_typed_client_plays_a_game():
    run = python("-m", "docs.examples.typed_client", "five_boroughs")
    assert re.search(r"\nBo -?\d+\n(Ann|Bo|Ann Bo)\n$", run.stdout), run.stderr
    assert "Bo gáíns 1 típ (Gíft)." in run.stdout
    assert "Bo gáíns 1 típ (Smáll Gíft)." in run.stdout
    assert not re.search("[aeiou]", re.sub(r"\bBo\b|\b[a-z]\d+\b", "", run.stdout))


def test_the_typed_client_needs_no_any(tmp_path):
    assert not re.search(r"\b(Any|cast|ignore)\b", CLIENT.read_text(encoding="utf-8"))
    flags = ("--strict", "--disallow-any-expr", "--follow-imports=silent", "--cache-dir", tmp_path)
    run = python("-m", "mypy", *flags, CLIENT)
    assert run.returncode == 0, run.stdout
