"""Answers an editor's requests."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zlib import crc32

from lsprotocol import types
from pygls.exceptions import FeatureNotificationError
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path

from barkrules.diagnostics import Diagnostic, Span
from barkrules.tools.formatter import format_text
from barkrules.tools.lsp import presentation
from barkrules.tools.lsp.analysis import Analysis
from barkrules.tools.lsp.completion import candidates
from barkrules.tools.lsp.cursor import cursor_at
from barkrules.tools.lsp.lookup import meaning_at
from barkrules.tools.lsp.meanings import Meaning
from barkrules.tools.lsp.positions import Page
from barkrules.tools.lsp.workbench import Document, Workbench

MOST_COMPLETIONS = 500


def serve() -> None:
    """Speak the Language Server Protocol on standard input and output, until told to stop."""
    Server().start_io()


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, because pygls applies partial edits to lines that a form feed also ends.
        super().__init__("barkrules", version("barkrules"), types.TextDocumentSyncKind.Full)
        failed = partial(self.report_server_error, source=FeatureNotificationError)
        self._bench = Workbench(self._publish, failed)
        self._shown: dict[str, dict[Diagnostic, types.Diagnostic]] = {}
        self._edited: set[str] = set()
        fixes = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
        dots = types.CompletionOptions(trigger_characters=["."])
        features: list[tuple[str, Callable[[Any], Any], Any]] = [
            (types.INITIALIZED, self._watch_files, None),
            (types.TEXT_DOCUMENT_DID_OPEN, self._open, None),
            (types.TEXT_DOCUMENT_DID_CHANGE, self._change, None),
            (types.TEXT_DOCUMENT_DID_CLOSE, self._close, None),
            (types.TEXT_DOCUMENT_DID_SAVE, self._refresh, None),
            (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._refresh, None),
            (types.TEXT_DOCUMENT_CODE_ACTION, self._fixes, fixes),
            (types.TEXT_DOCUMENT_COMPLETION, self._complete, dots),
            (types.TEXT_DOCUMENT_HOVER, self._hover, None),
            (types.TEXT_DOCUMENT_DEFINITION, self._definition, None),
            (types.TEXT_DOCUMENT_FORMATTING, self._format, None),
        ]
        for method, handler, options in features:
            # pygls sets attributes on a handler, which a bound method does not take.
            self.feature(method, options)(partial(handler))

    def _watch_files(self, _: types.InitializedParams) -> None:
        workspace = self.client_capabilities.workspace
        watching = workspace and workspace.did_change_watched_files
        if watching and watching.dynamic_registration:
            method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
            watchers = [types.FileSystemWatcher("**/*.{bark,json,xlsx,csv,tsv,png,jpg,jpeg,webp}")]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            registration = types.Registration(method, method, options)
            self.client_register_capability(types.RegistrationParams([registration]))

    def _open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        path = to_fs_path(item.uri) or ""
        on_disk = path.lower().endswith(".bark")
        if not on_disk:
            path = os.path.realpath(f"{os.sep}untitled-{crc32(item.uri.encode()):x}.bark")
        self._bench.documents[item.uri] = Document(Path(path), item.text, item.version, on_disk)
        self._edited.add(item.uri)
        self._bench.refresh()

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        if document := self._bench.documents.get(uri):
            text = params.content_changes[-1].text if params.content_changes else document.text
            self._edited.add(uri)
            self._bench.edit(uri, text, params.text_document.version)

    def _close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._bench.documents.pop(params.text_document.uri, None)
        self._bench.refresh()

    def _refresh(self, _: object) -> None:
        self._bench.refresh()

    def _page(self, text: str) -> Page:
        return Page(text, self.workspace.position_codec)

    def _locate(self, analysis: Analysis, path: str) -> tuple[str, Page]:
        """A file's URI, spelt as the editor spells it if it is open."""
        real = os.path.realpath(analysis.sheets.get(path, path))
        for uri, document in self._bench.documents.items():
            if document.real == real:
                return uri, self._page(document.text)
        text = analysis.texts.get(path, "").removeprefix("\ufeff")
        return from_fs_path(real) or "", self._page(text)

    def _publish(self) -> None:
        bench = self._bench
        shown: dict[str, dict[Diagnostic, types.Diagnostic]] = {}
        for root, analysis in bench.analyses.items():
            locate = cache(partial(self._locate, analysis))
            for found in analysis.diagnostics:
                uri, page = locate(found.path)
                # What concerns a whole folder shows in its open files.
                is_about_pack = found.path == str(root)
                owners = [
                    each for each, its in bench.roots.items() if is_about_pack and its == root
                ]
                for each in owners or [uri]:
                    shown.setdefault(each, {})[found] = presentation.diagnostic(found, page)
        changed = {uri for uri in {*shown, *self._shown} if shown.get(uri) != self._shown.get(uri)}
        # An editor may take two spellings of a URI for one file, so lists that clear go first.
        due = sorted(changed | self._edited, key=lambda uri: (uri in shown, uri))
        cleared = {_file_of(uri) for uri in due if uri not in shown}
        due += [uri for uri in shown.keys() - due if _file_of(uri) in cleared]
        for uri in due:
            document = bench.documents.get(uri)
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(
                    uri, list(shown.get(uri, {}).values()), document.version if document else None
                )
            )
        self._shown, self._edited = shown, set()

    async def _fixes(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        uri, asked = params.text_document.uri, params.range
        await self._bench.analysis(uri, fresh=True)
        return [
            presentation.quick_fix(uri, shown, found.suggestion)
            for found, shown in self._shown.get(uri, {}).items()
            if found.suggestion is not None
            if shown.range.start <= asked.end and asked.start <= shown.range.end
        ]

    async def _complete(self, params: types.CompletionParams) -> types.CompletionList | None:
        analysis = await self._bench.analysis(params.text_document.uri, fresh=False)
        document = self._bench.documents.get(params.text_document.uri)
        if not (document and analysis and analysis.catalogue):
            return None
        page = self._page(document.text)
        line, column = page.place(params.position)
        cursor = cursor_at(page.lines, line, column)
        if cursor is None:
            return None
        found = list(candidates(analysis.catalogue, analysis.pack, cursor))
        is_long = len(found) > MOST_COMPLETIONS
        if is_long:
            found = [meaning for meaning in found if cursor.typed.lower() in meaning.name.lower()]
        typed = page.range(Span("", line, column - len(cursor.typed), column))
        items = [
            presentation.completion_item(meaning, rank, typed)
            for rank, meaning in enumerate(found[:MOST_COMPLETIONS])
        ]
        return types.CompletionList(is_incomplete=is_long, items=items)

    async def _meaning(
        self, params: types.HoverParams | types.DefinitionParams
    ) -> tuple[Analysis, types.Range, Meaning] | None:
        analysis = await self._bench.analysis(params.text_document.uri, fresh=True)
        document = self._bench.documents.get(params.text_document.uri)
        if not (document and analysis and analysis.catalogue):
            return None
        page = self._page(document.text)
        place = page.place(params.position)
        found = meaning_at(analysis.catalogue, analysis.pack, document.real, page.lines, *place)
        return (analysis, page.range(found[0]), found[1]) if found else None

    async def _hover(self, params: types.HoverParams) -> types.Hover | None:
        found = await self._meaning(params)
        if found is None or not found[2].signature:
            return None
        _, stretch, meaning = found
        documents = self.client_capabilities.text_document
        formats = documents and documents.hover and documents.hover.content_format
        markdown = types.MarkupKind.Markdown in (formats or ())
        return types.Hover(presentation.hover_text(meaning, markdown=markdown), stretch)

    async def _definition(self, params: types.DefinitionParams) -> types.Location | None:
        found = await self._meaning(params)
        if found is None or not (span := found[2].span):
            return None
        uri, page = self._locate(found[0], span.path)
        return types.Location(uri, page.range(span))

    def _format(self, params: types.DocumentFormattingParams) -> list[types.TextEdit]:
        document = self._bench.documents.get(params.text_document.uri)
        if document is None or (formatted := format_text(document.text)) == document.text:
            return []
        return [types.TextEdit(self._page(document.text).everything(), formatted)]


def _file_of(uri: str) -> str:
    """The same for each spelling of a file's URI."""
    return os.path.normcase(to_fs_path(uri) or uri)
