"""The commands, files and extras that the pages mention in passing exist."""

import re
import tomllib

import click

from barkrules.cli import COMMANDS, main
from tests.docs.pages import PAGES, ROOT, name_of


def mentions(pattern):
    found = [
        (name_of(page), each)
        for page in PAGES
        for each in re.findall(pattern, page.read_text(encoding="utf-8"), re.MULTILINE)
    ]
    assert found
    return found


def test_commands_and_their_options():
    for page, (name, rest) in mentions(r"`barkrules (\w[a-z]+)([^`]*)`"):
        assert name in COMMANDS, page
        command = main.get_command(click.Context(main), name)
        known = {"--help"}.union(*(each.opts for each in command.params))
        assert set(re.findall(r"--[\w-]+", rest)) <= known, page


def test_paths_in_the_repository():
    for page, path in mentions(r"`((?:barkrules|cards|docs|grammar|schemas|tests)/[\w/.*]*)`"):
        assert any(ROOT.glob(path)), (page, path)


def test_nothing_is_installed_by_its_bare_name():
    """The package is on no index, so that name could be anyone's."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for page, target in mentions(r"""pip install (?:-e )?("[^"]*"|[^\s`]+)"""):
        assert not re.fullmatch(r'"?barkrules(\[.*\])?"?', target), page
        for extras in re.findall(r"\[(.*)\]", target):
            assert set(extras.split(",")) <= set(project["optional-dependencies"]), page


def test_the_links_of_the_readme():
    """Those of the manual are checked by `mkdocs build --strict`."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", readme):
        assert (ROOT / target).exists(), target
