// Cards in words and in pictures.
import { cards, whyNot } from "./api.js";
import { byId, element, fill, quiet } from "./dom.js";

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
  if (card.kind !== "dog") {
    const text = card.text || Object.values(cards).find((each) => each.offers.includes(id))?.text;
    return text ? [text] : [];
  }
  return [
    cards[card.home].name,
    `speed ${card.speed}, length ${card.length}, ${card.foster ? "foster" : `$${card.pay}`}`,
    card.pets.map(describePet).join(" + "),
    card.text,
  ].filter(Boolean);
}

// `option` is what the person may be wanting to do with the card.
async function showCard(id, option) {
  const { name, rules } = cards[id];
  const refusal = option && (await whyNot(option));
  fill(
    "card-body",
    element("img", { src: `api/picture?${new URLSearchParams({ card: id })}`, alt: "" }),
    element(
      "div",
      {},
      element("h2", { id: "card-name", dir: "auto" }, name),
      wording(id).map((line) => element("p", { dir: "auto" }, line)),
      refusal && element("p", { className: "notice" }, `Not on offer. ${refusal}`),
      rules.length &&
        element("details", {}, element("summary", {}, "Rules"), element("pre", {}, rules.join("\n"))),
    ),
  );
  byId("card").showModal();
}

export function cardLink(id, option) {
  if (!id) return "a hidden card";
  const onclick = () => showCard(id, option);
  return element("button", { className: "link", dir: "auto", onclick }, cards[id].name);
}

export const cardLine = (id) => [cardLink(id), wording(id).map((line) => `: ${line}`)];
