// What belongs to no walker: the daylight track, the market, the event, other piles and the log.
import { cards, decks } from "./api.js";
import { RIVALS, UNMARKED } from "./bundled.js";
import { cardLink, cardsInPlay, emblem } from "./cards.js";
import { box, byId, count, element, fill, say } from "./dom.js";
import { claimsOn, drawClaim, drawNote, drawNotedCard, drawRow, line, links, notesOn } from "./notes.js";
import { drawWalk } from "./walkers.js";

const timedRules = cardsInPlay.filter((card) => card.kind === "rule" && card.fields.rounds.length);

function drawDaylight({ round, last_round, walkers }) {
  const applies = ({ players }) => !players.length || players.includes(walkers.length);
  return Array.from({ length: last_round }, (_, index) => {
    const number = index + 1;
    const rules = timedRules.filter(({ fields }) => fields.rounds.includes(number) && applies(fields));
    const drawRule = ({ id, text }) => element("p", {}, cardLink(id), text && `: ${text}`);
    const properties = {
      className: number < round ? "past" : "",
      ariaCurrent: number === round ? "step" : null,
      title: [`Round ${number}`, ...rules.map((rule) => rule.name)].join("\n"),
      onclick: () => say(element("b", {}, `Round ${number}`), rules.map(drawRule)),
    };
    const marks = rules.filter(({ id }) => !UNMARKED.includes(id)).map(({ id }) => emblem(id));
    return element("button", properties, element("b", {}, `${number}`), box("marks", marks));
  });
}

// Cards in the game's own piles are laid out, each with the notes that it owns.
function drawPiles({ view, notes }) {
  const piles = notes.filter((note) => !note.per && note.cards.length && !note.spaces.length);
  const walked = [...view.walkers.flatMap((walker) => walker.walks), ...view.loose].map((walk) => walk.dog);
  const laidOut = [...view.market, ...walked, view.event, ...piles.flatMap((pile) => pile.cards)];
  const shown = new Set([...piles, ...laidOut.flatMap((id) => notesOn(notes, id))]);
  const rest = notes.filter((note) => !shown.has(note) && !["walker", "walk"].includes(note.per));
  const held = (note) => [note.owner_name, note.text].filter(Boolean).join(": ");
  const inDecks = Object.entries(view.decks);
  return [
    element("h2", {}, "On the table"),
    box("groups", piles.map((pile) => drawRow(pile.label, pile.cards.map((id) => drawNotedCard(id, notes))))),
    view.loose.length && [element("h3", {}, "Set aside"), view.loose.map((walk) => drawWalk(walk, false, notes))],
    [...Map.groupBy(rest, (note) => note.variable).values()].map((group) =>
      group[0].per ? line(group[0].label, group.map(held).join(" · ")) : drawNote(group[0]),
    ),
    inDecks.map(([id, { top }]) => top.some(Boolean) && links(`${decks[id].label}, on top`, top)),
    box("supplies", inDecks.map(([id, { size }]) => line(decks[id].label, count(size, "card")))),
  ];
}

// An undo or a new game takes entries back, so the news says where it starts.
function drawNews({ start, entries }) {
  const log = byId("log");
  for (const gone of [...log.children].slice(start)) gone.remove();
  for (const { key, text } of entries) log.append(element("li", { className: `log-${key}` }, text));
  log.scrollTop = log.scrollHeight;
}

export function drawShared(state) {
  const { view, notes, news } = state;
  const rivals = view.variables.find(({ id }) => id === RIVALS)?.value ?? [];
  const market = view.market.map((id, index) => {
    const rival = !view.over && rivals.at(index - view.market.length);
    const claims = [...claimsOn(notes, id), ...(rival ? [drawClaim(cards[rival].name, "will take it")] : [])];
    return drawNotedCard(id, notes, `pick_up:${id}`, claims);
  });
  fill("daylight", drawDaylight(view));
  fill("market", market.length && drawRow("Market", market));
  fill("event", view.event && drawRow("Event", drawNotedCard(view.event, notes)));
  fill("shared", drawPiles(state));
  drawNews(news);
}
