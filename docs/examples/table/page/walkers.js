// Each walker's mat: supplies, dogs on their trackers, goals and reviews.
import { cards } from "./api.js";
import { REVIEW } from "./bundled.js";
import { cardLink, cardsInPlay, drawCard } from "./cards.js";
import { box, count, dollars, element, fill, icon, pawn, quiet } from "./dom.js";
import { drawNote, drawNotedCard, drawRow, line, links, notesOn } from "./notes.js";

const TOKENS = { pooped: "poop", photographed: "photo", happy: "happy", treated: "treat" };
const SUPPLIES = [["tips", "tip", "tip"], ["treats", "treat", "treat"], ["coffee", "sip", "coffee"], ["stars", "star", "star"]];
const MOST_PIPS = 16;
const reviews = cardsInPlay.filter((card) => card.kind === REVIEW.kind);

function drawTracker({ age, length }, lateAt) {
  const pips = Array.from({ length: lateAt <= MOST_PIPS ? lateAt : 0 }, (_, index) => {
    const stretch = index + 1 >= lateAt ? "late" : index + 1 >= length ? "ready" : "";
    return element("span", { className: `${stretch} ${index + 1 === Math.min(age, lateAt) ? "now" : ""}` });
  });
  return element("div", { className: "tracker", ariaHidden: true }, pips);
}

export function drawWalk(walk, isOwn, notes) {
  const { age, length, dog, late_at: lateAt } = walk;
  const ready = walk.ready ? "Ready" : `Ready in ${count(length - age, "turn")}`;
  const timing = walk.late ? "Late" : `${ready}, late in ${count(lateAt - age, "turn")}`;
  const drawTokens = (pet, index) => {
    const marks = Object.keys(TOKENS).filter((token) => pet[token]);
    const drawn = marks.map((token) => element("mark", {}, icon(TOKENS[token]), token));
    return drawn.length && (walk.pets.length > 1 ? line(cards[dog].pets[index].name, drawn) : element("p", {}, drawn));
  };
  const own = notes.filter((note) => note.per === "walk" && note.owner === walk.number);
  return box(
    "walk",
    drawCard(dog, isOwn && `drop_off:${dog}`),
    box(
      "words",
      element("p", {}, element("b", { dir: "auto" }, cards[dog].name), quiet(` to ${cards[cards[dog].home].name}`)),
      drawTracker(walk, lateAt),
      element("p", { className: `timing ${walk.late ? "late" : ""}` }, timing),
      walk.pets.map(drawTokens),
      [...notesOn(notes, dog), ...own].map(drawNote),
    ),
  );
}

function drawWalker(walker, { view, notes, score }) {
  const isOwn = walker.seat === view.seat;
  const paid = walker.finished.reduce((sum, walk) => sum + walk.pay, 0);
  const own = notes.filter((note) => note.per === "walker" && note.owner === walker.seat);
  const isInHand = (note) => isOwn && note.cards.length && !note.cards.some((id) => cards[id].kind === REVIEW.kind);
  const drawCards = (label, ids) => ids.length && drawRow(label, ids.map((id) => drawNotedCard(id, notes)));
  const drawSupply = ([field, noun, mark]) => element("span", {}, icon(mark), count(walker[field], noun));
  return element(
    "article",
    { className: `panel mat seat-${walker.seat} ${view.turn === walker.seat ? "active" : ""}` },
    element(
      "h2",
      {},
      pawn(walker.seat),
      element("bdi", {}, `${walker.name} (${isOwn ? "you" : "bot"})`),
      quiet(isOwn ? `score ${dollars(score.total)}` : `${dollars(paid)} paid`),
    ),
    box("supplies", SUPPLIES.map(drawSupply)),
    walker.walks.map((walk) => drawWalk(walk, isOwn, notes)),
    box("groups", drawCards("Goals", walker.goals), own.filter(isInHand).map((note) => drawCards(note.label, note.cards))),
    links("Brought home", walker.finished.map((walk) => walk.dog)),
    links("Under", walker.effects.map((effect) => effect.card)),
    links("Used", walker.used),
    view.turn === walker.seat && view.granted.map((sorts) => links("Extra action", sorts)),
    own.filter((note) => !isInHand(note)).map(drawNote),
  );
}

function drawReviews({ view }) {
  const covered = view.variables.find(({ id, owner }) => id === REVIEW.covered && owner === view.seat)?.value ?? [];
  const drawReview = ({ id, text, fields }) => {
    const stars = covered.filter((each) => each === id).length;
    const open = fields.spaces - stars;
    const state = open > 0 ? (fields.spaces > 1 ? `${open} open` : "Open") : "Earned";
    const words = box("words", element("p", {}, cardLink(id), " ", element("mark", {}, state)), quiet(text));
    return box(`review ${open > 0 ? "" : "earned"}`, icon("star"), words);
  };
  return reviews.length && [element("h2", {}, "Your reviews"), box("reviews", reviews.map(drawReview))];
}

export function drawWalkers(state) {
  const mats = state.view.walkers.map((walker) => drawWalker(walker, state));
  fill("own", mats.splice(state.view.seat, 1));
  fill("walkers", mats);
  fill("reviews", drawReviews(state));
}
