// The server holds the game. The page draws the state that it is sent, and sends back clicks.
import { board, cards, request, whyNot } from "./api.js";
import { drawBoard } from "./board.js";
import { cardLine, cardLink, wording } from "./cards.js";
import { byId, count, element, fill, quiet } from "./dom.js";
import { drawPanels, drawScores } from "./panels.js";

let state;

async function send(path, body) {
  document.body.ariaBusy = true;
  try {
    draw(await request(path, body));
    fill("status");
  } catch (error) {
    // Another tab may have played, so catch up with the table.
    await request("state").then(draw, () => {});
    fill("status", element("b", {}, error.message));
  }
  document.body.ariaBusy = false;
}

// With the revision, the server can refuse a click on a table that has changed since.
function act(path, option) {
  if (document.body.ariaBusy === "true") return;
  send(path, { game: state?.game, revision: state?.view.revision, option });
}

const play = (option) => act("play", option.id);

function draw(next) {
  state = next;
  const { view, faults } = state;
  fill("stage", stage(view));
  fill("faults", faults && `A card misbehaved. Play goes on without ${count(faults, "rule")}.`);
  fill("prompt", view.over ? verdict(view) : view.prompt.text);
  fill("options", view.over ? drawScores(view) : drawDecision(state));
  drawBoard(state, play);
  drawPanels(state);
  byId("undo").disabled = !state.can_undo;
  byId("prompt").focus({ preventScroll: true });
  byId("decision").scrollTop = 0;
}

function stage({ over, round, last_round }) {
  if (over) return "Game over";
  return round ? `Round ${round} of ${last_round}` : "Set-up";
}

function verdict({ winners, walkers, seat }) {
  const names = winners.map((winner) => (winner === seat ? "You" : walkers[winner].name));
  return `${names.join(" and ") || "No walker"} won.`;
}

function drawDecision({ view, numbers }) {
  const isOwnTurn = view.turn === view.seat;
  const arrow = view.arrow && `The arrow points ${view.arrow.replaceAll("_", " ")}.`;
  const fact = (...parts) => element("p", { className: "quiet" }, parts);
  return [
    view.asker && fact("Asked by ", cardLink(view.asker)),
    view.options.some((option) => option.kind === "move") && fact("Choose a ringed space."),
    view.options.filter((option) => option.kind !== "move").map(drawOption),
    view.phase === "action" && !view.asker && refusedHere(view).map(drawRefused),
    isOwnTurn && [
      view.face && fact("You rolled ", cardLine(view.face), " ", arrow),
      Object.entries(numbers).map(([name, sum]) => fact(`${name}: ${sum}`)),
      view.phase === "action" && fact(`${count(view.actions_left, "action")} left`),
    ],
    view.event && fact("The event is ", cardLine(view.event)),
  ];
}

function drawOption(option) {
  const about = option.card && option.kind !== "drop_off" && wording(option.card).join(" · ");
  // The second half of a double click would land on the next decision's button.
  const onclick = (event) => event.detail < 2 && play(option);
  const properties = { className: "option", value: option.id, onclick };
  return element("button", properties, element("b", {}, option.label.text), about && quiet(about));
}

// What the walker's neighborhood seems to promise, but is not on offer.
function refusedHere({ walkers, seat, market, options }) {
  const { space, walks } = walkers[seat];
  const home = board.neighborhoods[board.spaces[space].neighborhood];
  const locals = (dogs, kind, deed) =>
    dogs
      .filter((id) => cards[id].home === home.id)
      .map((id) => [`${kind}:${id}`, `${deed} ${cards[id].name}`]);
  return [
    ...locals(market, "pick_up", "Pick up"),
    ...locals(walks.map((walk) => walk.dog), "drop_off", "Drop off"),
    ...home.actions.filter((id) => cards[id].in_play).map((id) => [`take:${id}`, cards[id].name]),
  ].filter(([id]) => !options.some((option) => option.id === id));
}

function drawRefused([id, label]) {
  const onclick = async () => fill("status", element("b", {}, await whyNot(id)));
  return element("button", { className: "refused", onclick }, `${label}: why not?`);
}

byId("undo").onclick = () => act("undo");
byId("new").onclick = () => {
  if (!state || state.view.over || confirm("Give up this game?")) act("new");
};
send("state");
