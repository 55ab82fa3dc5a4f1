// Ties the editor, the engine and the table together.
import { starters } from "../built.json";
import { byId, element, fill } from "../table/dom.js";
import { drafts, save, titleOf } from "./drafts.js";
import { Editor } from "./editor.js";
import { startEngine } from "./engine.js";
import { holdsText, linkTo, textIn } from "./links.js";
import { showPictures, showProblems, showTests } from "./results.js";

// Milliseconds without a key press. Drawing waits longer, as it would hold up the next check.
const [CHECK_PAUSE, DRAW_PAUSE] = [120, 250];

if (location.protocol === "file:") {
  fill("loading", "A browser runs the playground only from a web server, such as python -m http.server.");
  throw new Error("The playground cannot run from a folder.");
}

const engine = startEngine(showProgress);
const editor = new Editor(byId("editor"), engine.ask, onEdit);
let draft, timer, dealt;
let checking = Promise.resolve();

const tell = (...words) => fill("notice", words);
const reporting = (work) => (event) => work(event).catch((error) => tell(error.message));

function showProgress(loaded, total) {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  byId("progress").value = loaded / total;
  fill("step", loaded < total ? `Fetching the engine: ${megabytes(loaded)} of ${megabytes(total)} MB` : "Starting the engine…");
}

async function check(text) {
  if (text !== editor.text) return;
  const problems = await engine.ask("check", text);
  if (text !== editor.text) return;
  if (showProblems(problems, editor)) timer = setTimeout(reporting(() => draw(text)), DRAW_PAUSE);
}

async function draw(text) {
  const pictures = await engine.ask("pictures", text);
  if (text === editor.text) await showPictures(pictures);
}

// Checks wait for one another, so that those of older text can be left out.
function checkSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => (checking = checking.then(reporting(() => check(editor.text)))), CHECK_PAUSE);
  fill("outcome");
  fill("tests");
}

function onEdit() {
  checkSoon();
  tell();
  try {
    const before = draft?.id;
    draft = save(draft, editor.text);
    if (draft.id !== before) history.replaceState(null, "", `#draft=${draft.id}`);
    listChoices();
  } catch {
    tell("This browser cannot keep your text. Download it before you leave.");
  }
}

function listChoices() {
  const group = (label, choices) =>
    choices.length && element("optgroup", { label }, choices.map(([text, value]) => new Option(text, value)));
  fill(
    "open",
    element("option", { value: "", hidden: true }, "Open…"),
    group("Examples", starters.map(({ id, title }) => [title, `#example=${id}`])),
    group("Your drafts", drafts().map((each) => [titleOf(each), `#draft=${each.id}`])),
  );
}

// The address says what is open, so a reload and the Back button both work.
async function openAddress() {
  const { hash } = location;
  const kept = drafts();
  let text = starters.find(({ id }) => hash === `#example=${id}`)?.text;
  tell();
  if (holdsText(hash)) text = await textIn(hash).catch((error) => tell(error.message));
  draft = text === undefined ? (kept.find(({ id }) => hash === `#draft=${id}`) ?? kept[0]) : null;
  editor.open(text ?? draft?.text ?? starters[0].text);
  show("write");
  listChoices();
  checkSoon();
}

function show(part) {
  document.body.dataset.part = part;
  for (const id of ["write", "play"]) byId(id).ariaPressed = id === part;
}

async function ifSound(work) {
  const { text } = editor;
  tell();
  document.body.ariaBusy = true;
  try {
    const problems = await engine.ask("check", text);
    if (text !== editor.text) return;
    if (showProblems(problems, editor)) return await work(text);
    show("write");
    tell("Mend the mistakes first.");
  } finally {
    document.body.ariaBusy = false;
  }
}

async function test(text) {
  fill("outcome", "Running…");
  const results = await engine.ask("test", text);
  if (text === editor.text) showTests(results, editor);
}

// The table is the example's own page, with the worker in place of its server.
async function play(text) {
  const players = Number(byId("players").value);
  if (text !== dealt?.text || players !== dealt.players) {
    await engine.ask("deal", text, players);
    dealt = { text, players };
    const transport = (name, body) => engine.ask("table", name, body);
    fill("table", element("iframe", { src: "table/index.html", title: "The table", transport }));
  }
  show("play");
}

async function share() {
  const value = await linkTo(editor.text);
  const field = element("input", { value, readOnly: true, ariaLabel: "Link to this text" });
  const isCopied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
  tell(isCopied ? "The link is copied." : "Copy this link:", field);
  field.select();
}

async function download() {
  const { name, text } = await engine.ask("download", editor.text);
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
}

byId("write").onclick = () => show("write");
byId("play").onclick = byId("players").onchange = reporting(() => ifSound(play));
byId("test").onclick = reporting(() => ifSound(test));
byId("share").onclick = reporting(share);
byId("download").onclick = reporting(download);
byId("open").onchange = ({ target }) => {
  location.hash = target.value;
  target.value = "";
};
addEventListener("hashchange", openAddress);
addEventListener("storage", listChoices);
engine.ready.catch((error) => fill("loading", `The engine did not start (${error.message}). Reload the page to try again.`));
openAddress();
