// CodeMirror, with the engine's completions and a way to show its diagnostics.
import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { language } from "./language.js";

const ICONS = { field: "property", hook: "method", id: "constant" };

// The engine counts characters from 1, and JavaScript counts UTF-16 units from 0.
function offsetOf(doc, line, column) {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(line);
  return from + [...text].slice(0, column - 1).join("").length;
}

const completions = (ask) => async (context) => {
  const word = context.matchBefore(/\w*/);
  if (!context.explicit && !context.matchBefore(/[a-z_]\w*\.?/i)) return null;
  const line = context.state.doc.lineAt(context.pos);
  const column = [...line.text.slice(0, context.pos - line.from)].length + 1;
  const found = await ask("complete", context.state.doc.toString(), line.number, column);
  const options = found.map(({ name, sort, signature, doc }) => ({
    label: name,
    type: ICONS[sort] ?? sort,
    info: [signature, doc].filter(Boolean).join("\n") || undefined,
  }));
  return { from: word.from, options, validFor: /^\w*$/ };
};

export class Editor {
  constructor(parent, ask, onEdit) {
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      history(),
      language,
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ override: [completions(ask)] }),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Card text" }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit()),
    ];
    this.view = new EditorView({ parent });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  open(doc) {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  rangeOf({ line, column, end_column }) {
    const { doc } = this.view.state;
    return { from: offsetOf(doc, line, column), to: offsetOf(doc, line, end_column) };
  }

  mark(problems) {
    const marks = problems.map((problem) => ({
      ...this.rangeOf(problem),
      severity: problem.severity,
      message: problem.message.replaceAll("`", ""),
    }));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  mend(problem) {
    this.view.dispatch({ changes: { ...this.rangeOf(problem), insert: problem.suggestion } });
  }

  goTo(line, column = 1) {
    const anchor = offsetOf(this.view.state.doc, line, column);
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }
}
