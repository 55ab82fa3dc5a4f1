// The market, the walkers and the log. A pack's own state arrives as notes, in words.
import { cards, decks } from "./api.js";
import { cardLine, cardLink, wording } from "./cards.js";
import { byId, count, element, fill, listed, pawn, quiet } from "./dom.js";

const TOKENS = ["pooped", "photographed", "happy", "treated"];
const dollars = (amount) => `${amount < 0 ? "-" : ""}$${Math.abs(amount)}`;
const line = (label, ...rest) => element("p", {}, quiet(`${label}: `), rest);
const links = (label, ids) => ids.length && line(label, listed(ids.map((id) => cardLink(id))));
const notesOn = (notes, ...owners) => notes.filter((note) => owners.includes(note.owner));

function drawNote({ label, text, cards: held }) {
  if (!text) return element("p", {}, element("mark", {}, label));
  return links(label, held) || line(label, text);
}

function drawDog(id, option, notes, ...more) {
  const { pets, home } = cards[id];
  return element(
    "article",
    { className: `dog ${cards[home].side ?? "park"}` },
    element("h3", {}, cardLink(id, option), more),
    wording(id).map((text) => element("p", { dir: "auto" }, text)),
    notesOn(notes, id, ...pets.map((pet) => pet.id)).map(drawNote),
  );
}

function drawWalk(walk, isOwn, notes) {
  const state = walk.late ? ", late" : walk.ready ? ", ready" : "";
  const progress = quiet(`${walk.age} of ${walk.length}${state}`);
  const node = drawDog(walk.dog, isOwn && `drop_off:${walk.dog}`, notes, progress);
  walk.pets.forEach((pet, index) => {
    const marks = TOKENS.filter((token) => pet[token]).map((token) => element("mark", {}, token));
    if (marks.length) node.append(line(cards[walk.dog].pets[index].name, marks));
  });
  node.append(...notesOn(notes.filter((note) => note.per === "walk"), walk.number).map(drawNote));
  return node;
}

function drawWalker(walker, { view, notes, score }) {
  const isOwn = walker.seat === view.seat;
  const paid = walker.finished.reduce((sum, walk) => sum + walk.pay, 0);
  const supplies = { tip: walker.tips, treat: walker.treats, sip: walker.coffee, star: walker.stars };
  return element(
    "article",
    { className: "panel" },
    element(
      "h2",
      {},
      pawn(walker.seat),
      `${walker.name} (${isOwn ? "you" : "bot"})`,
      quiet(isOwn ? `score ${dollars(score.total)}` : `${dollars(paid)} paid`),
    ),
    element("p", {}, Object.entries(supplies).map(([noun, n]) => count(n, noun)).join(" · ")),
    walker.walks.map((walk) => drawWalk(walk, isOwn, notes)),
    links("Goals", walker.goals),
    links("Brought home", walker.finished.map((walk) => walk.dog)),
    links("Under", walker.effects.map((effect) => effect.card)),
    links("Used", walker.used),
    notesOn(notes.filter((note) => note.per === "walker"), walker.seat).map(drawNote),
  );
}

function drawShared({ view, notes }) {
  const shared = notes.filter((note) => !["walker", "walk"].includes(note.per));
  const held = (note) => [note.owner_name, note.text].filter(Boolean).join(": ");
  const inDecks = Object.entries(view.decks);
  return [
    element("h2", {}, "On the table"),
    view.event && line("Event", cardLine(view.event)),
    [...Map.groupBy(shared, (note) => note.variable).values()].map((group) =>
      group[0].per ? line(group[0].label, group.map(held).join(" · ")) : drawNote(group[0]),
    ),
    inDecks.map(([id, { top }]) => top.some(Boolean) && links(`${decks[id].label}, on top`, top)),
    inDecks.map(([id, { size }]) => line(decks[id].label, count(size, "card"))),
  ];
}

export function drawScores({ walkers, scores }) {
  const row = (tag, title, cells) =>
    element("tr", {}, element("th", {}, title), cells.map((cell) => element(tag, {}, cell)));
  const names = new Set(scores.flatMap((score) => Object.keys(score.lines)));
  const amounts = (name) =>
    scores.map(({ lines }) => Object.hasOwn(lines, name) && dollars(lines[name]));
  return element(
    "table",
    { id: "scores" },
    row("th", "", walkers.map((walker) => pawn(walker.seat))),
    row("td", "Total", scores.map((score) => dollars(score.total))),
    [...names].map((name) => row("td", name, amounts(name))),
  );
}

export function drawPanels(state) {
  const { view, notes, log } = state;
  fill("walkers", view.walkers.map((walker) => drawWalker(walker, state)));
  const market = view.market.map((id) => drawDog(id, `pick_up:${id}`, notes));
  fill("market", market.length && element("h2", {}, "Market"), element("div", {}, market));
  fill("shared", drawShared(state));
  fill("log", log.map(({ key, text }) => element("li", { className: `log-${key}` }, text)));
  byId("log").scrollTop = byId("log").scrollHeight;
}
