"""`diff_packs`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from barkrules.arguments import several_packs
from barkrules.diagnostics import Findings
from barkrules.errors import PackError
from barkrules.loading import PackName, examine
from barkrules.packs.digest import default_name, digest
from barkrules.packs.json_pack.records import plain
from barkrules.packs.pack import Pack
from barkrules.syntax import tree as s
from barkrules.tools.updates.edits import Comparer, printed_name, renamed
from barkrules.tools.updates.report import Aspect, Difference, Edit, PackDiff


class _Entry(NamedTuple):
    kind: str
    name: str
    node: s.Declaration
    id: str


def diff_packs(old: PackName, new: PackName, *, needs: Sequence[PackName] = ()) -> PackDiff:
    """What changed between two versions of a pack, and whether saved games will still open.

    Args:
        old: A name, a path or `Files`. The two may be in different formats.
        new: Likewise.
        needs: The folders of packs that they need, if those are not bundled or installed.

    Raises:
        PackError: One of the two has a mistake.
    """
    needs = several_packs(needs)
    first, second = _read(old, needs), _read(new, needs)
    before, after, comparer = _entries(first), _entries(second), Comparer(first, second)

    def difference(entry: _Entry, change: Aspect, edits: tuple[Edit, ...] = ()) -> Difference:
        return Difference(id=entry.id, kind=entry.kind, name=entry.name, change=change, edits=edits)

    changed = []
    for key in sorted(before.keys() & after.keys()):
        was, now = before[key].node, after[key].node
        is_card = isinstance(now, s.Card | s.Change)
        if (is_card or digest([was]) != digest([now])) and (edits := (*comparer.edits(was, now),)):
            weightiest = max((edit.change for edit in edits), key=get_args(Aspect).index)
            changed.append(difference(after[key], weightiest, edits))
    return PackDiff(
        pack=second.id,
        old_version=first.version,
        new_version=second.version,
        header=tuple(_header_edits(first, second)),
        added=tuple(
            difference(after[key], comparer.aspect(None, after[key].node))
            for key in sorted(after.keys() - before.keys())
        ),
        removed=tuple(
            difference(before[key], comparer.aspect(before[key].node, None))
            for key in sorted(before.keys() - after.keys())
        ),
        changed=tuple(changed),
        saves_open=first.rules_digest == second.rules_digest,
    )


def _read(pack: PackName, needs: Sequence[PackName]) -> Pack:
    findings = Findings()
    sources, _ = examine((pack, *needs), findings)
    if findings.failed:
        raise PackError(findings.sorted())
    return sources.named(sources.first)[0]


def _header_edits(old: Pack, new: Pack) -> Iterator[Edit]:
    def needs(pack: Pack) -> str:
        return f"[{', '.join(sorted(need.text for need in pack.needs))}]"

    def text(pack: Pack) -> str | None:
        fields = (each for each in pack.essence.body if isinstance(each, s.Field))
        said = next(plain(field.value) for field in fields if field.name.text == "text")
        return said if isinstance(said, str) else None

    for part, was, now in ("id", old.id, new.id), ("needs", needs(old), needs(new)):
        if was != now:
            yield Edit(part=part, change="rules", old=was, new=now)
    yield from renamed("name", old.name, new.name)
    yield from renamed("text", text(old), text(new))


def _entries(pack: Pack) -> dict[tuple[str, str, int], _Entry]:
    """By what each declaration is about. A kind may be extended twice, so repeats are counted."""
    entries = {}
    seen: Counter[tuple[str, str]] = Counter()
    for node in pack.declarations:
        if not isinstance(node, s.Test):
            kind, slug, name = _subject(node)
            seen[kind, slug] += 1
            id = f"{pack.id}:{kind.replace(' ', ':')}:{slug}"
            entries[kind, slug, seen[kind, slug]] = _Entry(kind, name, node, id)
    return entries


def _subject(
    node: s.Card | s.Change | s.Kind | s.Enum | s.Variable | s.Hook | s.Def,
) -> tuple[str, str, str]:
    """Its kind, its id and its name."""
    slug = node.id.text if node.id else "every"
    name = default_name(slug)
    match node:
        case s.Card():
            return node.kind.text, slug, printed_name(node) or name
        case s.Change():
            return f"{node.verb} {node.kind.text}", slug, printed_name(node) or name
        case s.Kind():
            return "extend kind" if node.extends else "kind", slug, node.name or name
        case s.Variable(per=per):
            return node.form, f"{per.text}.{slug}" if per else slug, node.name or name
        case s.Hook():
            return node.form, slug, name
        case s.Def():
            return "replace def" if node.replaces else "def", slug, name
        case s.Enum():
            return "enum", slug, name
