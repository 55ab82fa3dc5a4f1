// A pack's own state arrives as notes, in words, so the page can show packs it has never met.
import { cards } from "./api.js";
import { cardLink, drawCard } from "./cards.js";
import { box, element, listed, quiet } from "./dom.js";

export const line = (label, ...rest) => element("p", {}, quiet(`${label}: `), rest);

export const links = (label, ids) => ids.length && line(label, listed(ids.map((id) => cardLink(id))));

export function drawNote({ label, text, cards: held }) {
  if (!text) return element("p", {}, element("mark", {}, label));
  return links(label, held) || line(label, text);
}

export function notesOn(notes, id) {
  const owners = id ? [id, ...cards[id].pets.map((pet) => pet.id)] : [];
  return notes.filter((note) => owners.includes(note.owner));
}

export const drawClaim = (name, words) => element("p", { className: "claim" }, element("b", {}, name), ` ${words}`);

// What other cards have to do with this one.
export const claimsOn = (notes, id) =>
  notes.filter((note) => cards[note.owner] && note.cards.includes(id)).map((note) => drawClaim(note.owner_name, note.label));

export function drawNotedCard(id, notes, option, claims = []) {
  const own = [...notesOn(notes, id).map(drawNote), ...claims];
  return box("slot", drawCard(id, option), own.length && box("words", own));
}

// Cards in a row, under a heading.
export const drawRow = (label, ...slots) =>
  element("div", { className: "group" }, element("h3", {}, label), box("row", slots));
