"""What an adapter says when its framework is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        message = f'this needs {error.name}; install it with: pip install "barkrules[{extra}]"'
        raise ModuleNotFoundError(message, name=error.name) from None
