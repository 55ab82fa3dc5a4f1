"""The pictures that cards name with `art:`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from barkrules.diagnostics import Findings, Span
from barkrules.packs.folders import Folder, cannot_be_read
from barkrules.packs.in_memory import Files, inner_path
from barkrules.packs.picture_files import measure
from barkrules.syntax import tree
from barkrules.vocabulary import limits
from barkrules.vocabulary.types import ART, PICTURE_SUFFIXES


@dataclass(frozen=True, slots=True)
class Art:
    """A card's picture."""

    path: str
    """From the folder of the pack that gives it, with `/` between folders."""
    media_type: str
    """`image/png`, `image/jpeg` or `image/webp`."""
    width: int
    """In pixels, as it is shown."""
    height: int
    data: bytes = field(repr=False)
    """The whole file."""


ArtFields = Mapping[Span, Art | None]
"""What each `art` field gives, by the span of its name. A pack's own fields are not among them."""


class _Refusal(Exception):
    """Carries a code and a message."""


def is_picture_name(text: str) -> bool:
    return text.lower().endswith(PICTURE_SUFFIXES)


def kinds_with_own_art(declarations: Iterable[tree.Declaration], inherited: set[str]) -> set[str]:
    """The names of the kinds that have a field `art` from this pack, or from one that it needs."""
    kinds = [node for node in declarations if isinstance(node, tree.Kind)]
    hidden = {kind.id.text for kind in kinds if not kind.extends}
    return (inherited - hidden) | {
        _plain(kind.id) for kind in kinds if any(each.name.text == ART for each in kind.traits)
    }


def _plain(kind: tree.Word) -> str:
    return kind.text.rpartition(".")[2]


def without_art(
    declarations: Iterable[tree.Declaration], art: ArtFields
) -> Iterator[tree.Declaration]:
    """The declarations as they would stand if no card had a picture."""
    for node in declarations:
        if art and isinstance(node, tree.Card | tree.Change) and node.body:
            node = replace(node, body=tuple(each for each in node.body if not gives(art, each)))
            if (
                isinstance(node, tree.Change)
                and node.verb == "extend"
                and not (node.body or node.name)
            ):
                continue
        yield node


def gives(art: ArtFields, member: tree.Member) -> bool:
    """Whether a member of a card is the field that gives its picture."""
    return isinstance(member, tree.Field) and member.name.text == ART and member.name.span in art


def pictures_in(art: ArtFields) -> Files:
    return Files({each.path: each.data for each in art.values() if each})


def pictures_are_unchanged(pictures: Files | None, folder: Folder | None) -> bool:
    try:
        return all(_read(folder, path) == data for path, data in (pictures or {}).items())
    except _Refusal:
        return False


class ArtReader:
    """Reads the pictures of one pack, each once."""

    def __init__(self, folder: Folder | None, findings: Findings) -> None:
        self._folder, self._findings = folder, findings
        self._known: dict[str, Art | _Refusal] = {}
        self._room = limits.PACK_ART_BYTES

    def read(self, declarations: Iterable[tree.Declaration], own: set[str]) -> ArtFields:
        """`own` is from `kinds_with_own_art`."""
        found: dict[Span, Art | None] = {}
        for node in declarations:
            if not isinstance(node, tree.Card | tree.Change) or _plain(node.kind) in own:
                continue
            fields = [m for m in node.body if isinstance(m, tree.Field) and m.name.text == ART]
            for each in fields:
                if each is not fields[0]:
                    self._findings.add("B201", each.name.span, f"`{ART}` is given twice")
                found[each.name.span] = self._given(each.value)
        return found

    def _given(self, value: tree.Expr) -> Art | None:
        if not isinstance(value, tree.Literal) or not isinstance(value.value, str | None):
            message = f'`{ART}` is the path of a picture in quotes, as in `{ART}: "art/rex.png"`'
            self._findings.add("B016", value.span, message)
            return None
        if not value.value:
            return None
        path = inner_path(value.value) or value.value
        if path not in self._known:
            try:
                self._known[path] = self._art(path)
            except _Refusal as refusal:
                self._known[path] = refusal
        art = self._known[path]
        if isinstance(art, Art):
            return art
        code, message = art.args
        self._findings.add(code, value.span, message)
        return None

    def _art(self, path: str) -> Art:
        if ":/" in path:  # A web address.
            raise _outside()
        if not is_picture_name(path):
            raise _Refusal("B016", f"a picture's name ends in {', '.join(PICTURE_SUFFIXES)}")
        data = _read(self._folder, path) if self._room >= 0 else b""
        if len(data) > limits.ART_BYTES:
            most = f"{limits.ART_BYTES // 2**20} MB"
            raise _Refusal("B017", f"a picture can be at most {most}; save a smaller copy")
        self._room -= len(data)
        if self._room < 0:
            most = f"{limits.PACK_ART_BYTES // 2**20} MB"
            raise _Refusal("B017", f"a pack can hold at most {most} of pictures; make them smaller")
        measures = measure(data)
        if measures is None or not (measures.width and measures.height):
            message = "this file is no PNG, JPEG or WebP, or it is cut off; save the picture again"
            raise _Refusal("B016", message)
        if measures.width * measures.height > limits.ART_PIXELS:
            message = (
                f"this picture is {measures.width:,} by {measures.height:,} pixels, and can have "
                f"at most {limits.ART_PIXELS // 10**6} million; save a smaller copy"
            )
            raise _Refusal("B017", message)
        return Art(path, *measures, data)


def _read(folder: Folder | None, name: str) -> bytes:
    missing = f"there is no picture `{name}`; its path starts at the pack's folder"
    if folder is None:
        raise _Refusal("B016", missing)
    if (path := folder.path_of(name)) is None:
        raise _outside()
    try:
        return folder.read(path, limits.ART_BYTES)
    except (FileNotFoundError, NotADirectoryError):
        raise _Refusal("B016", missing) from None
    except OSError as error:
        raise _Refusal("B002", cannot_be_read(error)) from None


def _outside() -> _Refusal:
    advice = 'copy it in, and give its path from there, as in `"art/rex.png"`'
    return _Refusal("B005", f"this picture is outside the pack's folder; {advice}")
