"""What the source tells mypyc. Plain Python needs none of it."""

from typing import TYPE_CHECKING

__all__ = ["mypyc_attr"]

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
else:

    def mypyc_attr(**options: bool) -> object:
        return lambda native: native
