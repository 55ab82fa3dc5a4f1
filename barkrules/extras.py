"""What a feature says when the packages of its extra are not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


class MissingExtra(ModuleNotFoundError):
    """A plain install leaves out a package that is needed here."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around code that imports an extra's packages."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f'this needs {error.name}; install it with: pip install "barkrules[{extra}]"'
        raise MissingExtra(message, name=error.name) from None
