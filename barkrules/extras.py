"""What a feature says when the packages of its extra are not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from barkrules.errors import BarkError


class MissingExtra(BarkError, ModuleNotFoundError):
    """A plain install leaves out a package that is needed here."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around code that imports an extra's packages."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"this needs {error.name}; {how_to_install(extra)}"
        raise MissingExtra(message, name=error.name) from None


def how_to_install(extra: str) -> str:
    """Never by our own name, which on a package index could be anyone's."""
    in_a_clone = f'pip install ".[{extra}]" in a clone of barkrules'
    packages = " ".join(f'"{package}"' for package in _packages_of(extra))
    command = f"pip install {packages} (or {in_a_clone})" if packages else in_a_clone
    return f"install it with: {command}"


def _packages_of(extra: str) -> Iterator[str]:
    for requirement in own_metadata("Requires-Dist"):
        package, _, marker = requirement.partition(";")
        if marker.strip().replace('"', "'") == f"extra == '{extra}'":
            yield package.strip()


def own_metadata(field: str) -> list[str]:
    """Empty where barkrules runs from a folder without being installed."""
    from importlib.metadata import PackageNotFoundError, metadata

    try:
        return metadata("barkrules").get_all(field) or []
    except PackageNotFoundError:
        return []
