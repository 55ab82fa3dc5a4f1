// What the engine has found: mistakes, pictures and the outcome of tests.
import { byId, count, element, fill } from "../table/dom.js";

// The engine's messages put card text between backticks.
const withCode = (message) => message.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));

const lineLink = (editor, line, column) =>
  element("button", { className: "line", onclick: () => editor.goTo(line, column) }, `Line ${line}`);

export function showProblems(problems, editor) {
  const text = editor.text;
  const drawProblem = (problem) => {
    const { code, severity, line, column, message, suggestion, is_in_text } = problem;
    const help = { href: `../reference/diagnostics.html#${code.toLowerCase()}`, target: "_blank" };
    const mend = { className: "mend", onclick: () => editor.text === text && editor.mend(problem) };
    return element(
      "li",
      { className: severity },
      is_in_text && lineLink(editor, line, column),
      element("span", {}, withCode(message), " ", element("a", help, code)),
      is_in_text && suggestion && element("button", mend, "Mend it"),
    );
  };
  const errors = problems.filter(({ severity }) => severity === "error").length;
  editor.mark(problems.filter(({ is_in_text }) => is_in_text));
  fill("problems", problems.map(drawProblem));
  fill("verdict", errors ? `${count(errors, "mistake")} to mend.` : "No mistakes found.");
  document.body.dataset.state = errors ? "wrong" : "sound";
  return errors === 0;
}

// As an image, a picture can run no script and load nothing.
export async function showPictures({ pictures, cards }) {
  const images = pictures.map(({ name, svg, is_board }) => {
    const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    return element("img", { src, alt: name, className: is_board ? "board" : "" });
  });
  await Promise.allSettled(images.map((image) => image.decode()));
  for (const old of byId("pictures").querySelectorAll("img")) URL.revokeObjectURL(old.src);
  const more = cards - pictures.length;
  const note = cards ? more && `And ${count(more, "more card")}.` : "Your cards will be drawn here.";
  fill("pictures", images, note && element("p", {}, note));
}

export function showTests(results, editor) {
  const failed = results.filter(({ passed }) => !passed);
  const drawResult = ({ name, passed, message, line, failed_line }) =>
    element(
      "li",
      { className: passed ? "passed" : "error" },
      lineLink(editor, failed_line ?? line),
      element("span", {}, element("b", {}, `${passed ? "✓" : "✗"} ${name}`), message && [": ", withCode(message)]),
    );
  const guide = element("a", { href: "../guides/card-tests.html", target: "_blank" }, "How to write one");
  const passedAll = results.length ? `${count(results.length, "test")} passed.` : ["There are no tests yet. ", guide];
  fill("outcome", failed.length ? `${failed.length} of ${count(results.length, "test")} failed.` : passedAll);
  fill("tests", [...failed, ...results.filter(({ passed }) => passed)].map(drawResult));
}
