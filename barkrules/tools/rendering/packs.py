"""Writes all the pictures of a pack into a folder."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from itertools import chain

from barkrules.arguments import path_from, several_packs, shown
from barkrules.errors import SetupError
from barkrules.loading import PackName
from barkrules.tools.atomic import NotWritten, file_errors_reported, marked, write_files
from barkrules.tools.rendering import paper
from barkrules.tools.rendering.results import Rendered
from barkrules.tools.rendering.selection import Selection

_FOLDER_URL = re.compile(r"https?://[^\s?#/]+[^\s?#]*")


@file_errors_reported()
def render_pack(
    pack: PackName,
    to: str | os.PathLike[str],
    *,
    needs: Sequence[PackName] = (),
    tabletop: bool = False,
    url: str | None = None,
    overwrite: bool = False,
) -> Rendered:
    """Draw each card that a pack declares or extends, its backs and board, and sheets to print.

    Args:
        pack: A name, a path or `Files`.
        to: A folder. Pictures from an earlier run are replaced, and other files are left alone.
        needs: The folders of packs that it needs, if they are not bundled or installed.
        tabletop: Also write PNG files and a saved object for Tabletop Simulator, into the folder
            `tabletop`. This needs the extra `images`.
        url: The web address at which you will serve that folder. Without one, the saved object
            names its pictures where they are written.
        overwrite: Replace even a file that `render_pack` did not write.

    Raises:
        PackError: The pack has a mistake. Nothing was written.
        BarkError: A file is in the way, or cannot be written. Nothing was written.
    """
    folder = path_from(to, "to")
    if url is not None and not (tabletop and isinstance(url, str) and _FOLDER_URL.fullmatch(url)):
        wanted = "goes with `tabletop`, and is a folder's address like https://example.com/cards"
        raise SetupError(f"`url` {wanted}, not {shown(url)}")
    if folder.exists() and not folder.is_dir():
        raise NotWritten(folder, "this is a file, and the pictures need a folder")
    selection = Selection(pack, several_packs(needs))
    on_paper = paper.PaperDrawing(selection, folder)
    files, on_table = on_paper.files(), None
    marks: tuple[bytes, ...] = paper.MARKS
    if tabletop:
        from barkrules.tools.rendering.tabletop import MARKS, TabletopDrawing

        on_table = TabletopDrawing(selection, folder / "tabletop", url)
        files, marks = chain(files, on_table.files()), marks + MARKS
    advice = "move it, or add --force to replace it"
    write_files(files, inside=folder, replace=overwrite or marked(*marks), advice=advice)
    return on_paper.result(on_table.result() if on_table else None)
