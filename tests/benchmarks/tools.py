"""The card author's tools: how they start, and how they grow with a pack."""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

from lsprotocol import types
from pytest_lsp import make_test_lsp_client
from timing import command_seconds, duration, table

from barkrules.tools.lsp.workbench import PAUSE

SIZES = (100, 1_000, 10_000)
CARDS_IN_A_FILE = 100
BARKRULES = (sys.executable, "-m", "barkrules")
EXAMPLE = Path(__file__).parents[2] / "docs/examples/snow_day"

# The spare space before `+=` gives `fmt` work in every file.
CARD = """dog dog_{n} "Dog {n}" {{
  home: yorkville, size: large, likes: sniff, speed: 3, length: 4, pay: 14
  text: "Pulls one space further when the turn starts in the Park."
  modify move.distance  += 1 when walker.space.park
}}
"""
TEST = """test "dog {n} is walked" {{
  given {{ walking: [dog_{n}] }}
  expect dog_{n} in walker.dogs
}}
"""


def write_pack(folder, size):
    """A file for each hundred cards, and a test for each ten."""
    folder.mkdir(parents=True)
    (folder / "pack.bark").write_text('pack big { version: "1.0.0" }\n', encoding="utf-8")
    for first in range(0, size, CARDS_IN_A_FILE):
        numbers = range(first, first + CARDS_IN_A_FILE)
        parts = [CARD.format(n=n) for n in numbers] + [TEST.format(n=n) for n in numbers[::10]]
        (folder / f"cards_{first}.bark").write_text("\n".join(parts), encoding="utf-8")


async def edit_seconds(file):
    """From an edit until its diagnostic is back, less the wait for more typing."""
    client, uri, text = make_test_lsp_client(), file.as_uri(), file.read_text("utf-8")
    await client.start_io(*BARKRULES, "lsp")
    await client.initialize_session(types.InitializeParams(types.ClientCapabilities()))
    item = types.TextDocumentItem(uri, "bark", 0, text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    times = []
    for version in range(1, 4):
        slip = text.replace("distance", f"distance{version}", 1)
        edit = types.DidChangeTextDocumentParams(
            types.VersionedTextDocumentIdentifier(version, uri),
            [types.TextDocumentContentChangeWholeDocument(slip)],
        )
        start = time.perf_counter()
        client.text_document_did_change(edit)
        await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        times.append(time.perf_counter() - start - PAUSE)
        assert f"distance{version}" in client.diagnostics[uri][0].message
    await client.shutdown_session()
    await client.stop()
    return statistics.median(times)


def measure(folder, size):
    pack = folder / "big"
    write_pack(pack, size)
    commands = {"check": ("check", pack), "test": ("test", pack), "fmt": ("fmt", pack)}
    for form in ("json", "csv", "xlsx"):
        file = folder / f"big.{form}"
        commands[f"export to .{form}"] = ("export", pack, "--to", file)
        commands[f"import from .{form}"] = ("import", file, "--to", folder / form)
    for form in ("csv", "xlsx"):
        header = folder / f"lists_{form}.bark"
        header.write_text(f'pack big {{ sheets: ["big.{form}"] }}\n', encoding="utf-8")
        commands[f"check, with the cards in .{form}"] = ("check", header)
    commands["diff"] = ("diff", pack, folder / "big.json")
    commands["render"] = ("render", pack, "--to", folder / "pictures")
    seconds = {name: command_seconds(*BARKRULES, *call) for name, call in commands.items()}
    edit = asyncio.run(edit_seconds(pack / "cards_0.bark"))
    return {**seconds, "an edit in the language server (elapsed)": edit}


def cold_start():
    check = (*BARKRULES, "check", EXAMPLE)
    floor = (sys.executable, "-c", "import lark; from pydantic import BaseModel")
    # The first pair only writes the .pyc files.
    pairs = [(command_seconds(*check), command_seconds(*floor)) for _ in range(10)][1:]
    medians = [duration(statistics.median(times)) for times in zip(*pairs, strict=True)]
    ratio = statistics.median(ours / theirs for ours, theirs in pairs)
    header = ["`barkrules check` of a small pack", "Importing Lark and pydantic", "Ratio"]
    table("Cold start", header, [[*medians, f"{ratio:.2f}"]])


def main():
    cold_start()
    with tempfile.TemporaryDirectory() as scratch:
        results = [measure(Path(scratch, str(size)), size) for size in SIZES]
    rows = []
    for name in results[0]:
        small, medium, large = (result[name] for result in results)
        times = map(duration, (small, medium, large))
        rows.append([name, *times, duration((large - medium) / (SIZES[2] - SIZES[1]))])
    header = ["Command, with start-up", *(f"{size:,} cards" for size in SIZES), "Each further card"]
    table("Tools for card authors", header, rows)


if __name__ == "__main__":
    main()
