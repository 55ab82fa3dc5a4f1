"""Diagnostics and meanings in the protocol's terms."""

from __future__ import annotations

import re

from lsprotocol import types

from barkrules.diagnostics import Diagnostic, Span
from barkrules.tools.lsp.meanings import Meaning, Sort
from barkrules.tools.lsp.positions import Page

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_ITEM_KINDS: dict[Sort, types.CompletionItemKind] = {
    "field": types.CompletionItemKind.Field,
    "hook": types.CompletionItemKind.Event,
    "function": types.CompletionItemKind.Function,
    "id": types.CompletionItemKind.Value,
    "type": types.CompletionItemKind.Class,
    "keyword": types.CompletionItemKind.Keyword,
    "variable": types.CompletionItemKind.Variable,
}
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
}


def diagnostic(found: Diagnostic, page: Page) -> types.Diagnostic:
    return types.Diagnostic(
        range=page.range(Span(found.path, found.line, found.column, found.end_column)),
        message=found.message,
        severity=_SEVERITIES[found.severity],
        code=found.code,
        source="barkrules",
    )


def quick_fix(uri: str, shown: types.Diagnostic, suggestion: str) -> types.CodeAction:
    return types.CodeAction(
        title=f"Change to `{suggestion}`",
        kind=types.CodeActionKind.QuickFix,
        diagnostics=[shown],
        is_preferred=True,
        edit=types.WorkspaceEdit(changes={uri: [types.TextEdit(shown.range, suggestion)]}),
    )


def hover_text(meaning: Meaning, *, markdown: bool) -> types.MarkupContent:
    if markdown:
        own = _PUNCTUATION.sub(r"\\\g<0>", meaning.text).split("\n")
        parts = [f"```bark\n{meaning.signature}\n```", meaning.doc, *map(str.strip, own)]
    else:
        parts = [meaning.signature, meaning.doc, meaning.text]
    kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
    return types.MarkupContent(kind, "\n\n".join(filter(None, parts)))


def completion_item(meaning: Meaning, rank: int, typed: types.Range) -> types.CompletionItem:
    return types.CompletionItem(
        label=meaning.name,
        kind=_ITEM_KINDS[meaning.sort],
        detail=meaning.signature.partition("\n")[0] or None,
        documentation=meaning.doc or meaning.text or None,
        sort_text=f"{rank:04}",
        text_edit=types.TextEdit(typed, meaning.name),
    )
