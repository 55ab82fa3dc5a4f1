// Cards in pictures and in words.
import { ask, cards, whyNot } from "./api.js";
import { ICONS, PRICES } from "./bundled.js";
import { box, byId, count, element, fill, icon, initials } from "./dom.js";

const SUPPLIES = { tips: "tip", treats: "treat", coffee: "sip" };
const everyCard = Object.values(cards);
const offeredBy = new Map(everyCard.flatMap((card) => card.offers.map((id) => [id, card])));
const addresses = new Map();

export const cardsInPlay = everyCard.filter((card) => card.in_play);

async function fetchPicture(card) {
  const svg = await ask("picture", { card });
  return URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

// As an image, a picture can run no script and load nothing.
export function picture(id, alt = "") {
  const image = element("img", { className: "picture", alt, decoding: "sync" });
  if (!addresses.has(id)) addresses.set(id, fetchPicture(id));
  addresses.get(id).then((address) => (image.src = address), () => addresses.delete(id));
  return image;
}

export const emblem = (id) =>
  ICONS[id] ? icon(ICONS[id]) : element("span", { className: "letters" }, initials(cards[id].name));

const describePet = (pet) =>
  [
    pet.size,
    `likes ${cards[pet.likes].name}`,
    pet.solo && "solo",
    pet.avoids.length && `avoids ${pet.avoids.join("/")}`,
  ].filter(Boolean).join(", ");

// What a card says, a line for each thing. An offer without words has those of its card.
export function wording(id) {
  const card = cards[id];
  const printed = card.printed.map(({ label, text }) => (text ? `${label}: ${text}` : label)).join(", ");
  if (card.kind !== "dog") return [card.text || offeredBy.get(id)?.text, !PRICES[card.kind] && printed].filter(Boolean);
  return [
    cards[card.home].name,
    `speed ${card.speed}, length ${card.length}, ${card.foster ? "foster" : `$${card.pay}`}`,
    card.pets.map(describePet).join(" + "),
    printed,
    card.text,
  ].filter(Boolean);
}

// As printed, unless told. That a thing takes one action goes without saying.
export function price(id, costs = cards[id].costs ?? {}) {
  const { kind, fields } = cards[id];
  const parts = Object.entries(costs)
    .filter(([name, amount]) => amount > (name === "actions" ? 1 : 0))
    .map(([name, amount]) => (SUPPLIES[name] ? count(amount, SUPPLIES[name]) : `${amount} ${name}`));
  return PRICES[kind]?.(fields) ?? (parts.length ? `Costs ${parts.join(" and ")}` : "");
}

export function drawRefusal({ text, causes }) {
  const unsaid = causes.filter(({ rule }) => !text.includes(rule));
  return [
    element("p", {}, element("b", {}, text)),
    unsaid.map(({ name, rule }) => element("p", {}, `${name}: `, element("code", {}, rule))),
  ];
}

// `option` is what the person may be wanting to do with the card.
async function showCard(id, option) {
  const { name, rules } = cards[id];
  const refusal = option && (await whyNot(option));
  // A turn with nothing on offer ends before anyone can ask why, so this is always there to read.
  const condition = cards[id].kind === "action" && rules.find((rule) => rule.startsWith("when:"));
  const words = element(
    "div",
    {},
    element("h2", { id: "card-name", dir: "auto" }, name),
    [...wording(id), price(id)].map((line) => element("p", { dir: "auto" }, line)),
    condition && element("p", {}, "Only ", element("code", {}, condition)),
    refusal && box("notice", "Not on offer now.", drawRefusal(refusal)),
    rules.length &&
      element("details", {}, element("summary", {}, "Rules"), element("pre", {}, rules.join("\n"))),
  );
  fill("card-body", words, picture(id));
  byId("card").showModal();
}

export function cardLink(id, option) {
  if (!id) return "a hidden card";
  const onclick = () => showCard(id, option);
  return element("button", { className: "link", dir: "auto", onclick }, cards[id].name);
}

// A card as it lies on the table. Null is one that lies face down.
export function drawCard(id, option) {
  if (!id) return element("div", { className: "card back", role: "img", ariaLabel: "A hidden card" }, icon("paw"));
  const { name } = cards[id];
  const title = [name, ...wording(id)].join("\n");
  const onclick = () => showCard(id, option);
  return element("button", { className: "card", title, onclick }, picture(id, name));
}
