"""The build hook that compiles the hot modules with mypyc, when HATCH_BUILD_HOOKS_ENABLE is set.

It works on a copy. An extension left in the checkout would hide every later edit of its source.
"""

from __future__ import annotations

import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from shutil import copytree, ignore_patterns
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_SETUP = """
import sys
from setuptools import setup
from mypyc.build import mypycify

flags = ["--ignore-missing-imports", "--follow-imports=silent"]
modules = mypycify(flags + sys.argv[1:], debug_level="0", group_name="barkrules._compiled")
for module in modules if sys.platform == "linux" else ():
    # These let our functions be inlined into each other, and call Python's directly.
    direct = ["-fno-semantic-interposition", "-fno-plt"]
    module.extra_compile_args = [*module.extra_compile_args, *direct]
setup(name="barkrules", packages=[], ext_modules=modules, script_args=["build_ext", "--inplace"])
"""


class Compiling(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        self._scratch = TemporaryDirectory()
        root = Path(self._scratch.name)
        copytree(Path(self.root, "barkrules"), root / "barkrules", ignore=ignore_patterns("*.pyc"))
        sources = {path for pattern in self.config["modules"] for path in root.glob(pattern)}
        sources -= {path for pattern in self.config["but"] for path in root.glob(pattern)}
        names = sorted(str(path.relative_to(root)) for path in sources)
        subprocess.run([sys.executable, "-c", _SETUP, *names], cwd=root, check=True)
        for path in root.glob(f"barkrules/**/*{EXTENSION_SUFFIXES[0]}"):
            build_data["force_include"][str(path)] = path.relative_to(root).as_posix()
        build_data.update(infer_tag=True, pure_python=False)
