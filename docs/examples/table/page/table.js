// The host holds the game. The page draws the state that it is sent, and sends back clicks.
import { ask, command, table } from "./api.js";
import { drawBoard } from "./board.js";
import { drawDecision } from "./decision.js";
import { byId, count, element, fill, say } from "./dom.js";
import "./keys.js";
import { drawShared } from "./shared.js";
import { drawWalkers } from "./walkers.js";

const BOT_PAUSE = 600; // Milliseconds, to let the eye follow each bot's turn.
const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)");
let state;
let hasJustPlayed = false;

// With the game and revision, the host can refuse a click on a table that has changed since.
const send = (name, option) =>
  command(name, { game: state.game, revision: state.view.revision, cursor: state.news.cursor, option });
const isBotsTurn = ({ view }) => !view.over && view.decider !== view.seat;

async function follow(reply) {
  draw(await reply);
  while (isBotsTurn(state)) {
    const pause = new Promise((resolve) => setTimeout(resolve, wantsStillness.matches ? 0 : BOT_PAUSE));
    const [next] = await Promise.all([send("bot"), pause]);
    draw(next);
  }
}

async function update(reply) {
  document.body.ariaBusy = true;
  say();
  try {
    await follow(reply);
  } catch (error) {
    // Another tab may have played, or the server may have been started anew.
    await follow(ask("state")).catch(() => {});
    say(element("b", {}, error.message));
  }
  if (!byId("card").open) byId("prompt").focus({ preventScroll: true });
  document.body.ariaBusy = false;
}

function act(name, option) {
  if (document.body.ariaBusy === "true") return;
  hasJustPlayed = true;
  update(send(name, option));
}

function draw(next) {
  if (next.table !== table) {
    location.reload();
    throw new Error("The server has been started anew, so this page is reloading.");
  }
  const { start, entries } = next.news;
  state = { ...next, log: [...(state?.log ?? []).slice(0, start), ...entries] };
  const { view, faults } = state;
  const play = (option) => act("play", option.id);
  fill("stage", view.over ? "Game over" : view.round ? `Round ${view.round} of ${view.last_round}` : "Set-up");
  const reasons = state.fault_texts?.map((text) => element("code", {}, text));
  fill("faults", faults && [`A card misbehaved. Play goes on without ${count(faults, "rule")}.`, reasons]);
  drawDecision(state, play);
  drawBoard(state, play);
  drawWalkers(state);
  drawShared(state);
  byId("undo").disabled = !state.can_undo;
  byId("options").scrollTop = 0;
}

// The second half of a double click would land on the next decision.
function ignoreSecondClick(event) {
  if (event.detail > 1 && hasJustPlayed) event.stopPropagation();
  else if (event.isTrusted) hasJustPlayed = false;
}

document.addEventListener("click", ignoreSecondClick, { capture: true });
byId("dismiss").onclick = () => say();
byId("undo").onclick = () => act("undo");
byId("new").onclick = () => {
  if (!state) location.reload();
  else if (state.view.over || confirm("Give up this game?")) act("new");
};
update(ask("state"));
