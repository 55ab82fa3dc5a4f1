"""What mkdocs calls to add the playground, when BARKRULES_PLAYGROUND=1. It needs Node and npm."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, InclusionLevel
from mkdocs.utils import get_relative_url
from packaging.requirements import Requirement
from playground_links import with_links

from barkrules.vocabulary.hooks import HOOKS

ROOT = Path(__file__).parents[2]
SOURCE, EXAMPLES = ROOT / "docs/playground", ROOT / "docs/examples"
PAGE = "playground/index.html"
WHOLE_PACKS = ("snow_day", "buried_bones", "my_own_box")
ONLY_FOR_TERMINALS = ("click", "rich")
BUTTON = "<!-- The built manual has a button here that opens the playground. -->"

IS_WANTED = os.environ.get("BARKRULES_PLAYGROUND", "0") not in ("", "0")
# `mkdocs serve` keeps a hook's module, so it builds the playground only once.
_scratch = TemporaryDirectory(prefix="playground-") if IS_WANTED else None


def on_config(config):
    if IS_WANTED:
        config.nav.insert(1, {"Playground": PAGE})


def on_files(files, config):
    if not IS_WANTED:
        return files
    work = Path(_scratch.name)
    if not (work / "site/main.js").exists():
        build(work)
    for path in (work / "site").rglob("*"):
        if path.is_file():
            uri = f"playground/{path.relative_to(work / 'site').as_posix()}"
            inclusion = InclusionLevel.INCLUDED
            files.append(File.generated(config, uri, abs_src_path=str(path), inclusion=inclusion))
    return files


def on_page_markdown(markdown, page, **_):
    if not IS_WANTED:
        return markdown
    address = get_relative_url(PAGE, page.url)
    button = f'<a class="md-button md-button--primary" href="{address}">Open the playground</a>'
    return with_links(markdown.replace(BUTTON, button), address)


def build(work):
    shutil.copytree(SOURCE, work, dirs_exist_ok=True)
    shutil.copytree(EXAMPLES / "table/page", work / "table", dirs_exist_ok=True)
    run(work, "npm", "install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund")
    install_packages(work)
    built = {"starters": list(starters()), "keywords": keywords(), "hooks": sorted(HOOKS)}
    (work / "built.json").write_text(json.dumps(built), encoding="utf-8")
    run(work, "node", "build.mjs")


def run(folder, program, *arguments):
    if not (path := shutil.which(program)):
        raise PluginError(f"The playground's build needs `{program}`; install Node.js 20 or later.")
    # A compiled build would be for this machine, not for the browser.
    environment = {key: os.environ[key] for key in os.environ if not key.startswith("HATCH_BUILD")}
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
    done = subprocess.run([path, *arguments], cwd=folder, env=environment, check=False, **output)
    if done.returncode:
        raise PluginError(f"The playground's build failed in `{program}`:\n{done.stdout[-4000:]}")


def install_packages(work):
    """The library and what it needs, from wheels for the Python that Pyodide has."""
    packages = work / "packages"
    pyodide = json.loads((work / "node_modules/pyodide/pyodide-lock.json").read_bytes())["info"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = [it for it in project["dependencies"] if Requirement(it).name not in ONLY_FOR_TERMINALS]
    pip = sys.executable, "-m", "pip"
    platform = f"pyemscripten_{pyodide['abi_version']}_wasm32"
    for_pyodide = "--platform", platform, "--python-version", pyodide["python"]
    # `pip install --target` would hold each wheel's Requires-Python against this Python.
    run(work, *pip, "download", "--dest", "wheels", *for_pyodide, "--only-binary=:all:", *needs)
    run(work, *pip, "wheel", "--wheel-dir", "wheels", "--no-deps", ROOT)
    for wheel in work.glob("wheels/*.whl"):
        shutil.unpack_archive(wheel, packages, "zip")
    for manual in packages.glob("*/docs"):
        shutil.rmtree(manual)
    shutil.copy(EXAMPLES / "table/table.py", packages)
    shutil.copy(SOURCE / "python/workbench.py", packages)


def starters():
    for path in sorted(SOURCE.glob("starters/*.bark")):
        id_ = path.stem.partition("_")[2]
        title = id_.replace("_", " ").capitalize()
        yield {"id": id_, "title": title, "text": path.read_text(encoding="utf-8")}
    for id_ in WHOLE_PACKS:
        paths = sorted((EXAMPLES / id_).glob("*.bark"), key=lambda it: (it.stem != "pack", it))
        text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
        yield {"id": id_, "title": f"A whole pack: {id_.replace('_', ' ')}", "text": text}


def keywords():
    grammar = (ROOT / "grammar/bark.lark").read_text(encoding="utf-8")
    return sorted(set(re.findall(r'"([a-z]+)"', grammar)))
