export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter(Boolean);

// Strings among the children become text nodes, so a pack's words can never be markup.
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...present(children));
  return node;
}

export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const fill = (id, ...children) => byId(id).replaceChildren(...present(children));

export const box = (className, ...children) => element("div", { className }, children);

export const quiet = (...children) => element("span", { className: "quiet" }, children);

export const icon = (name) =>
  shape("svg", { class: `icon ${name}`, "aria-hidden": true }, shape("use", { href: `icons.svg#${name}` }));

export const pawn = (seat) =>
  element("b", { className: `pawn seat-${seat}` }, icon("walker"), element("span", {}, `${seat + 1}`));

export const listed = (items) => items.map((item, index) => [index && ", ", item]);

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const dollars = (amount) => `${amount < 0 ? "-" : ""}$${Math.abs(amount)}`;

export const initials = (name) => name.split(" ", 2).map(([first]) => first).join("").toUpperCase();

// Answers stand beside the prompt, where they are in sight at any size.
export function say(...children) {
  fill("answer", children);
  byId("answer").scrollTop = 0;
  byId("status").scrollIntoView({ block: "nearest" });
}
