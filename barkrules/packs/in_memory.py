"""A pack that lives in no folder."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from barkrules.arguments import shown
from barkrules.errors import SetupError


class Files(Mapping[str, str | bytes]):
    """A pack in memory, accepted wherever a pack's path is. It is read as a folder would be.

    Args:
        files: What each file holds, by its path in the pack, such as `pack.bark` or
            `tests/dogs.bark`. Text stands for its UTF-8; workbooks and pictures are bytes.
            Later changes to this mapping have no effect.
        name: What diagnostics call its folder. Without one, they name the file alone.

    Raises:
        SetupError: A path leads out of the pack, or a file is neither text nor bytes.
    """

    __slots__ = ("_files", "_name")

    def __init__(self, files: Mapping[str, str | bytes], *, name: str = "") -> None:
        if not isinstance(files, Mapping):
            raise SetupError(f"`files` is a dict of paths and contents, not {shown(files)}")
        if not isinstance(name, str):
            raise SetupError(f"`name` is text, not {shown(name)}")
        self._name = name
        self._files: dict[str, str | bytes] = {}
        for given, content in files.items():
            path = inner_path(given) if isinstance(given, str) else None
            if path is None:
                wanted = "a file's path is text like `pack.bark`, inside the pack"
                raise SetupError(f"{wanted}, not {shown(given)}")
            if path in self._files:
                raise SetupError(f"the file {shown(path)} is given twice")
            if not isinstance(content, str | bytes | bytearray | memoryview):
                raise SetupError(f"{shown(path)} holds text or bytes, not {shown(content)}")
            self._files[path] = content if isinstance(content, str) else bytes(content)

    @property
    def name(self) -> str:
        """What diagnostics call its folder."""
        return self._name

    def __getitem__(self, path: str) -> str | bytes:
        return self._files[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Files) and (self.name, self._files) == (other.name, other._files)

    def __hash__(self) -> int:
        return hash(frozenset(self._files.items()))

    def __repr__(self) -> str:
        return f"<Files {self._name or ', '.join(list(self._files)[:3])}>"


def inner_path(text: str) -> str | None:
    """A path inside a pack in its one spelling, or None if it could lead elsewhere."""
    text = text.replace("\\", "/")
    parts = [part for part in text.split("/") if part not in ("", ".")]
    if not parts or text.startswith("/") or text[1:2] == ":" or ".." in parts or "\0" in text:
        return None
    return "/".join(parts)
