// Colours card text. The words come from the grammar and the vocabulary when the site is built.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { hooks, keywords } from "../built.json";

function inLongText(stream, state) {
  state.isInText = !stream.skipTo('"""');
  if (state.isInText) stream.skipToEnd();
  else stream.match('"""');
  return "string";
}

// No word is reserved, so its neighbours decide.
function styleOfName(name, stream, state) {
  if (hooks.includes(name)) return "labelName";
  if (stream.match(/^\s*:/, false)) return "propertyName";
  if (["true", "false", "none"].includes(name)) return "atom";
  if (keywords.includes(name)) return "keyword";
  if (stream.match("(", false)) return "macroName";
  return state.depth === 0 && stream.match(/^\s+[\w"]/, false) && stream.column() === 0 ? "keyword" : null;
}

function token(stream, state) {
  if (state.isInText || stream.match('"""')) return inLongText(stream, state);
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) return "string";
  if (stream.match(/^\d+\b/)) return "number";
  const name = stream.match(/^\w+(?:\.\w+)*/);
  if (name) return styleOfName(name[0], stream, state);
  const symbol = stream.next();
  if (symbol === "{") state.depth += 1;
  if (symbol === "}") state.depth = Math.max(0, state.depth - 1);
  return null;
}

const bark = StreamLanguage.define({
  startState: () => ({ depth: 0, isInText: false }),
  token,
  indent: ({ depth, isInText }, line, { unit }) => (isInText ? null : unit * Math.max(0, depth - line.startsWith("}"))),
  languageData: {
    commentTokens: { line: "#" },
    closeBrackets: { brackets: ["(", "[", "{", '"', '"""'] },
    indentOnInput: /^\s*\}$/,
  },
});

const CLASSES = { keyword: "keyword", labelName: "hook", propertyName: "field", macroName: "call", string: "text", number: "number", atom: "number", comment: "comment" };
const style = HighlightStyle.define(Object.entries(CLASSES).map(([tag, name]) => ({ tag: tags[tag], class: `bark-${name}` })));

export const language = [bark, syntaxHighlighting(style)];
