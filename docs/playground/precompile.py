"""Runs in Pyodide at build time, and writes the two archives of Python that the page fetches.

Compiling would be most of the wait in a browser, so each module that a visit imports gets its
bytecode here. Trying each request also stops the build if the engine does not run in Pyodide.
"""

import json
import py_compile
import shutil
import site
import sys
import zipfile
from importlib import import_module
from pathlib import Path

BUILD = Path("/build")
PACKAGES = Path(site.getsitepackages()[0])
STDLIB = next(Path(each) for each in sys.path if each.endswith(".zip"))
UNCHECKED = py_compile.PycInvalidationMode.UNCHECKED_HASH


def visit():
    bench = import_module("workbench").Workbench()
    text = json.loads((BUILD / "built.json").read_text("utf-8"))["starters"][0]["text"]
    bench.check(f"{text} slip")
    bench.complete(text, 1, 1)
    bench.pictures(text)
    bench.test(text)
    bench.deal(text, 3)
    bench.table("state", {})


def imported_from(folder):
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    return {Path(file) for file in files if file and file.startswith(f"{folder}/")}


def pack_packages():
    for path in imported_from(PACKAGES):
        if path.suffix == ".py":
            py_compile.compile(path, doraise=True, invalidation_mode=UNCHECKED)
    shutil.make_archive(BUILD / "site/packages", "zip", PACKAGES)


def pack_stdlib():
    """In an archive, Python takes bytecode in place of a module's source."""
    used, scratch = imported_from(STDLIB), Path("/tmp/stdlib")
    with zipfile.ZipFile(STDLIB) as archive:
        archive.extractall(scratch)
    for path in used:
        source = scratch / path.relative_to(STDLIB)
        if source.suffix == ".py":
            py_compile.compile(source, f"{source}c", path, True, invalidation_mode=UNCHECKED)
            source.unlink()
    shutil.make_archive(BUILD / "site/pyodide/python_stdlib", "zip", scratch)


shutil.copytree(BUILD / "packages", PACKAGES, dirs_exist_ok=True)
visit()
pack_packages()
pack_stdlib()
