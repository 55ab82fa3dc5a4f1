// What the person is asked, what they may do about it, and in the end the scores.
import { cards } from "./api.js";
import { showRoute } from "./board.js";
import { cardLink, drawCard, drawRefusal, emblem, picture, price, wording } from "./cards.js";
import { box, count, dollars, element, fill, icon, pawn, quiet, say } from "./dom.js";

const arrowOf = ({ arrow }) => arrow && ` The arrow points ${arrow.replaceAll("_", " ")}.`;
const DEEDS = { take: "", pick_up: "Pick up ", drop_off: "Drop off " };

export function drawDecision(state, play) {
  const { view } = state;
  if (view.over) {
    fill("prompt", verdict(view));
    fill("options", drawScores(view));
  } else if (view.decider === view.seat) {
    fill("prompt", view.prompt.text);
    fill("options", drawOptions(state, play));
  } else {
    const dots = element("span", { className: "dots", ariaHidden: true });
    fill("prompt", pawn(view.decider), `${view.walkers[view.decider].name} is thinking`, dots);
    fill("options");
  }
  fill("turn", view.turn === view.seat && !view.over && drawTurn(state));
}

function drawOptions(state, play) {
  const { view, missing } = state;
  const buttons = view.options.filter((option) => option.kind !== "move");
  const note = (...parts) => element("p", { className: "quiet" }, parts);
  const keys = element("span", { className: "keys" }, " Or type its name, then Enter.");
  // On a phone, the panel that shows the roll is out of sight.
  const rolled = view.face && element("span", { className: "rolled" }, `You rolled ${cards[view.face].name}.`, arrowOf(view), " ");
  return [
    view.asker && note(cards[view.asker].name, wording(view.asker).map((text) => `: ${text}`)),
    buttons.length < view.options.length && note(rolled, "Choose a ringed space on the board.", keys),
    buttons.some(({ id }) => state.routes[id]) && note("Point at a route, or tap it once, to see it on the board."),
    buttons.map((option, index) => drawOption(option, index + 1, state, play)),
    missing.length && box("missing", quiet("Why not"), missing.map(drawMissing)),
  ];
}

function drawOption(option, number, { view, costs, routes }, play) {
  const { card, id, label } = option;
  const cost = card && price(card, costs[id]);
  const key = number < 10 ? `${number}` : null;
  const words = box(
    "words",
    element("b", {}, label.text),
    cost && element("mark", { className: "price" }, cost),
    card && option.kind !== "drop_off" && quiet(wording(card).join(" · ")),
  );
  const art = card && (cards[card].kind === "action" ? emblem(card) : picture(card));
  const properties = { className: "option", value: id, ariaKeyShortcuts: key, onclick: () => play(option) };
  if (routes[id]) {
    let isShown = false;
    const preview = () => showRoute(routes[id], view.seat);
    // A finger cannot hover, so its first tap only shows the route.
    const onclick = (event) => (event.pointerType !== "touch" || isShown ? play(option) : (isShown = true));
    Object.assign(properties, { onclick, onfocus: preview, onpointerenter: preview, onblur: () => (isShown = false) });
  }
  return element("button", properties, art, words, key && element("kbd", { ariaHidden: true }, key));
}

function drawMissing({ kind, card, why }) {
  const rule = kind === "take" && wording(card).filter((text) => !why.text.includes(text));
  const onclick = () => say(drawRefusal(why), element("p", {}, cardLink(card), rule && rule.map((text) => `: ${text}`)));
  return element("button", { className: "refused", onclick }, `${DEEDS[kind]}${cards[card].name}?`);
}

function drawTurn({ view, numbers }) {
  const drawNumber = ([name, { value, text }]) =>
    element("button", { className: "number", onclick: () => say(`${name}: ${text}`) }, element("b", {}, `${value}`), name);
  return [
    view.face && drawCard(view.face),
    box(
      "words",
      view.face && element("p", {}, element("b", {}, `You rolled ${cards[view.face].name}. `), wording(view.face), arrowOf(view)),
      box("numbers", Object.entries(numbers).map(drawNumber)),
      view.phase === "action" && quiet(`${count(view.actions_left, "action")} left`),
    ),
  ];
}

function verdict({ winners, walkers, contenders, seat }) {
  const names = [
    ...winners.map((winner) => (winner === seat ? "You" : walkers[winner].name)),
    ...contenders.filter(({ won }) => won).map(({ name }) => name),
  ];
  return [icon("star"), `${names.join(" and ") || "Nobody"} won.`];
}

function drawScores({ walkers, scores, contenders }) {
  const row = (tag, title, cells) =>
    element("tr", {}, element("th", {}, title), cells.map((cell) => element(tag, {}, cell)));
  const names = new Set(scores.flatMap((score) => Object.keys(score.lines)));
  const amounts = (name) => scores.map(({ lines }) => Object.hasOwn(lines, name) && dollars(lines[name]));
  return element(
    "table",
    { id: "scores" },
    row("th", "", [...walkers.map((walker) => pawn(walker.seat)), ...contenders.map(({ name }) => name)]),
    row("td", "Total", [...scores, ...contenders].map(({ total }) => dollars(total))),
    [...names].map((name) => row("td", name, amounts(name))),
  );
}
