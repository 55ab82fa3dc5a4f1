"""Puts the address of the repository that barkrules is built from into its metadata.

An index shows the README far from the files that it links to, and `barkrules new` needs to say
where CI can install barkrules from. The address is BARKRULES_REPOSITORY, or else git's `origin`.
"""

import os
import re
import subprocess
from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface

_REMOTE = re.compile(
    r"(?:https://(?:[^/]*@)?(?P<web>[\w.-]+(?::\d+)?)/"
    r"|ssh://(?:[^/]*@)?(?P<ssh>[\w.-]+)(?::\d+)?/"
    r"|[\w.-]+@(?P<scp>[\w.-]+):)"
    r"(?P<path>[\w./~-]+?)(?:\.git)?/?"
)
_CODE_OR_LINK = re.compile(
    r"```.*?```|`[^`\n]*`|(!?)\[([^\]]*)\]\((?!\w+:|#)([^)\s]+)\)", re.DOTALL
)


class Addresses(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        root = Path(self.root)
        remote = os.environ.get("BARKRULES_REPOSITORY") or _git(root, "remote", "get-url", "origin")
        address, commit = web_address(remote), _git(root, "rev-parse", "HEAD") or "HEAD"
        readme = with_whole_links((root / "README.md").read_text("utf-8"), address, commit)
        metadata["readme"] = {"content-type": "text/markdown", "text": readme}
        pages = {
            "Repository": "",
            "Source": f"/tree/{commit}",
            "Documentation": f"/blob/{commit}/docs/index.md",
            "Changelog": f"/blob/{commit}/CHANGELOG.md",
        }
        metadata["urls"] = {name: address + page for name, page in pages.items() if address}


def web_address(remote: str) -> str:
    """Without any user name or token. A folder has none."""
    found = _REMOTE.fullmatch(remote)
    host = found and (found["web"] or found["ssh"] or found["scp"])
    return f"https://{host}/{found['path']}" if found else ""


def with_whole_links(markdown: str, address: str, commit: str) -> str:
    """With no address, a link gives way to its words and the name of its file."""

    def whole(match: re.Match[str]) -> str:
        is_picture, words, target = match.groups()
        if target is None:
            return match[0]
        if not address:
            return "" if is_picture else f"{words} (`{target}`)"
        return (
            f"{is_picture}[{words}]({address}/{'raw' if is_picture else 'blob'}/{commit}/{target})"
        )

    return _CODE_OR_LINK.sub(whole, markdown)


def _git(root: Path, *arguments: str) -> str:
    """Nothing outside a clone, as git would answer for whatever repository lies around it."""
    if not (root / ".git").exists():
        return ""
    try:
        done = subprocess.run(["git", *arguments], cwd=root, capture_output=True, text=True)
    except OSError:
        return ""
    return "" if done.returncode else done.stdout.strip()
