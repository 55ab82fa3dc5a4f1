"""The server as an editor meets it: a process of its own, and a real client."""

import asyncio
import sys
from itertools import count

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

import barkrules
from barkrules.resources import data_folder

pytestmark = pytest.mark.asyncio(loop_scope="module")

SERVER = ClientServerConfig(server_command=[sys.executable, "-m", "barkrules", "lsp", "--stdio"])
DOG = "\N{DOG FACE}"
SLIP = f'event fog {{ text: "{DOG}{DOG}\u2028", modify move.distanse -= 1 }}\n'
MENDED = SLIP.replace("distanse", "distance")
VERSIONS = count(1)


class Editor:
    def __init__(self, client):
        self.client, self.texts, self.published = client, {}, []
        self.news = asyncio.Event()

    def hear(self, params):
        self.published.append(params)
        self.news.set()

    async def until(self, uri, version=None):
        """The next diagnostics for a file."""
        heard = len(self.published)
        async with asyncio.timeout(60):
            while True:
                for params in self.published[heard:]:
                    if (params.uri, params.version) == (uri, version):
                        return list(params.diagnostics)
                self.news.clear()
                await self.news.wait()

    async def open(self, uri, text):
        self.texts[uri], version = text, next(VERSIONS)
        item = types.TextDocumentItem(uri, "bark", version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.until(uri, version)

    def type(self, uri, text):
        self.texts[uri], version = text, next(VERSIONS)
        document = types.VersionedTextDocumentIdentifier(version, uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        return version

    async def edit(self, uri, text):
        return await self.until(uri, self.type(uri, text))

    def close(self, uri):
        del self.texts[uri]
        document = types.TextDocumentIdentifier(uri)
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    def at(self, uri, word):
        return types.TextDocumentIdentifier(uri), stretch(self.texts[uri], word).start


def stretch(text, word, encoding="utf-16-le", width=2):
    """Where a word first stands, counted by Python's own codec."""
    *lines, before = text[: text.index(word)].split("\n")
    start = len(before.encode(encoding)) // width
    return types.Range(
        types.Position(len(lines), start), types.Position(len(lines), start + len(word))
    )


async def connect(client, name):
    editor = Editor(client)
    client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = editor.hear
    client.protocol.fm.features[types.CLIENT_REGISTER_CAPABILITY] = lambda _: None
    await client.initialize_session(types.InitializeParams(client_capabilities(name)))
    client.editor = editor


@pytest_lsp.fixture(config=SERVER, scope="module", loop_scope="module")
async def vs_code(lsp_client: LanguageClient):
    await connect(lsp_client, "visual-studio-code")
    yield
    await lsp_client.shutdown_session()


@pytest_lsp.fixture(config=SERVER, loop_scope="module")
async def neovim(lsp_client: LanguageClient):
    await connect(lsp_client, "neovim@v0.11.0")
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(vs_code):
    yield vs_code.editor
    for uri in list(vs_code.editor.texts):
        vs_code.editor.close(uri)
    assert vs_code.messages == []


@pytest.fixture
def cards(write_pack):
    return (write_pack("") / "cards.bark").as_uri()


@pytest.mark.parametrize("text", [SLIP, "\ufeff" + SLIP, "# a\r\n\r\n" + SLIP])
async def test_a_slip_in_unsaved_text_is_shown_mended_and_cleared(editor, cards, text):
    (found,) = await editor.open(cards, text)
    assert (found.code, found.severity) == ("B204", types.DiagnosticSeverity.Error)
    assert found.range == stretch(text, "move.distanse")
    document, position = editor.at(cards, "distanse")
    asked = types.CodeActionParams(
        document, types.Range(position, position), types.CodeActionContext([found])
    )
    (fix,) = await editor.client.text_document_code_action_async(asked)
    assert list(fix.edit.changes[cards]) == [types.TextEdit(found.range, "move.distance")]
    assert await editor.edit(cards, MENDED) == []
    assert not await editor.client.text_document_code_action_async(asked)


async def test_a_client_may_count_in_utf_8(neovim, cards):
    (found,) = await neovim.editor.open(cards, SLIP)
    assert found.range == stretch(SLIP, "move.distanse", "utf-8", 1)


@pytest.mark.parametrize("text", ["var idle: int\n", 'test "t" {\n  expect walker.tps == 0\n}\n'])
async def test_warnings_and_card_tests_are_as_in_check(editor, write_pack, text):
    folder = write_pack(text)
    (expected,) = barkrules.check(folder)
    (found,) = await editor.open((folder / "cards.bark").as_uri(), text)
    assert (found.code, found.message) == (expected.code, expected.message)
    assert types.DiagnosticSeverity(found.severity).name.lower() == expected.severity


async def test_an_edit_shows_in_the_other_files_until_it_is_thrown_away(editor, write_pack):
    text = "def bonus() = 2\n"
    folder = write_pack(text, other="goal rich { score bonus() }\n")
    uri, other = (folder / "cards.bark").as_uri(), (folder / "other.bark").as_uri()
    assert await editor.open(uri, text) == []
    editor.type(uri, "def bonis() = 2\n")
    assert [found.code for found in await editor.until(other)] == ["B207"]
    editor.close(uri)
    assert await editor.until(other) == []


async def test_a_file_changed_on_disk_is_read_again(editor, write_pack):
    folder = write_pack("", other=MENDED)
    await editor.open((folder / "cards.bark").as_uri(), "")
    other = folder / "other.bark"
    other.write_text(SLIP, encoding="utf-8")
    event = types.FileEvent(other.as_uri(), types.FileChangeType.Changed)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    (found,) = await editor.until(other.as_uri())
    assert found.range == stretch(SLIP, "move.distanse")


async def test_a_burst_of_typing_is_checked_far_less_than_once_a_key(editor, cards):
    await editor.open(cards, "")
    heard = len(editor.published)
    for length in range(1, len(MENDED)):
        editor.type(cards, MENDED[:length])
    assert await editor.edit(cards, MENDED) == []
    assert len(editor.published) - heard < len(MENDED) / 10


@pytest.mark.parametrize("sort", ["saved", "new", "untitled"])
async def test_a_file_without_a_pack_is_checked_against_the_base_game(editor, tmp_path, sort):
    (tmp_path / ".git").mkdir()
    file = tmp_path / "loose.bark"
    if sort == "saved":
        file.touch()
    uri = "untitled:Untitled-1" if sort == "untitled" else file.as_uri()
    assert [found.code for found in await editor.open(uri, SLIP)] == ["B010", "B204"]
    assert await editor.edit(uri, "pack loose { }\n" + MENDED) == []


async def test_a_mistake_of_the_whole_folder_shows_in_the_open_file(editor, write_pack):
    uri = (write_pack("") / "pack.bark").as_uri()
    assert [found.code for found in await editor.open(uri, "")] == ["B010"]


async def test_a_needed_pack_may_lie_beside_this_one(editor, write_pack):
    needed = (
        write_pack("def bonus() = 2\ngoal a { score bonus() }", id="first") / "cards.bark"
    ).as_uri()
    uri = (write_pack("", id="second", needs="first") / "cards.bark").as_uri()
    await editor.open(needed, "def bonus() = 2\ngoal a { score bonus() }")
    assert await editor.open(uri, "goal rich { score bonus() }") == []
    version = editor.type(needed, "")
    await editor.until(needed, version)
    await editor.client.text_document_hover_async(types.HoverParams(*editor.at(uri, "rich")))
    last = next(params for params in reversed(editor.published) if params.uri == uri)
    assert [found.code for found in last.diagnostics] == ["B207"]


async def test_completion_replaces_the_word_being_typed(editor, cards):
    await editor.open(cards, SLIP)
    params = types.CompletionParams(*editor.at(cards, "anse"))
    answer = await editor.client.text_document_completion_async(params)
    item = next(item for item in answer.items if item.label == "distance")
    assert item.text_edit == types.TextEdit(stretch(SLIP, "dist"), "distance")
    assert "How many spaces" in item.documentation


async def test_hover_shows_a_packs_words_as_text(editor, cards):
    text = 'var odd: int { text: "![a](b) <b>" }\ngoal g { score odd + 1 }\n'
    await editor.open(cards, text)
    hover = await editor.client.text_document_hover_async(
        types.HoverParams(*editor.at(cards, "odd +"))
    )
    assert hover.contents.value == "```bark\nvar odd: int\n```\n\n" + r"\!\[a\]\(b\) \<b\>"


async def test_a_definition_may_lie_in_a_bundled_pack(editor, cards):
    await editor.open(cards, f'event e {{ text: "{DOG}", modify roll.die = park }}')
    params = types.DefinitionParams(*editor.at(cards, "park"))
    place = await editor.client.text_document_definition_async(params)
    files = {file.resolve().as_uri(): file for file in (data_folder("cards") / "base").glob("*")}
    line = files[place.uri].read_text("utf-8").split("\n")[place.range.start.line]
    assert line.startswith("die park")
    assert (place.range.start.character, place.range.end.character) == (4, 8)


async def test_formatting_replaces_the_text_unless_it_does_not_parse(editor, cards):
    options = types.FormattingOptions(tab_size=2, insert_spaces=True)
    params = types.DocumentFormattingParams(types.TextDocumentIdentifier(cards), options)
    await editor.open(cards, f'event e{{text:"{DOG}"}}')
    (edit,) = await editor.client.text_document_formatting_async(params)
    assert edit.new_text == f'event e {{ text: "{DOG}" }}\n'
    assert edit.range == types.Range(types.Position(0, 0), types.Position(0, 18))
    editor.type(cards, "event e{text:")
    assert not await editor.client.text_document_formatting_async(params)


async def test_another_spelling_of_a_uri_does_not_wipe_its_diagnostics(editor, write_pack):
    """As VS Code on Windows writes `c%3A` where we write `c:`."""
    folder = write_pack("", other=SLIP)
    ours = (folder / "other.bark").as_uri()
    theirs = ours.replace("other.bark", "%6Fther.bark")

    async def last_heard():
        await editor.client.text_document_hover_async(types.HoverParams(*editor.at(cards, "")))
        return [each for each in editor.published if each.uri in (ours, theirs)][-1].diagnostics

    await editor.open(cards := (folder / "cards.bark").as_uri(), "")
    await editor.open(theirs, SLIP)
    assert len(await last_heard()) == 1
    editor.close(theirs)
    assert len(await last_heard()) == 1


async def test_an_empty_change_keeps_the_text(editor, cards):
    await editor.open(cards, SLIP)
    document = types.VersionedTextDocumentIdentifier(next(VERSIONS), cards)
    editor.client.text_document_did_change(types.DidChangeTextDocumentParams(document, []))
    assert len(await editor.until(cards, document.version)) == 1


async def test_a_file_that_is_not_open_gets_empty_answers(editor, cards):
    client, document = editor.client, types.TextDocumentIdentifier(cards)
    formatting = types.DocumentFormattingParams(document, types.FormattingOptions(2, True))
    assert not await client.text_document_formatting_async(formatting)
    start = types.Position(0, 0)
    assert not await client.text_document_hover_async(types.HoverParams(document, start))
    assert not await client.text_document_completion_async(types.CompletionParams(document, start))
