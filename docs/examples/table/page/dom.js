export const byId = (id) => document.getElementById(id);

// Strings among the children become text nodes, so a pack's words can never be markup.
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...present(children));
  return node;
}

export const fill = (id, ...children) => byId(id).replaceChildren(...present(children));

const present = (children) => children.flat(Infinity).filter(Boolean);

export const listed = (items) => items.map((item, index) => [index && ", ", item]);

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const pawn = (seat) => element("b", { className: `pawn seat-${seat}` }, `${seat + 1}`);

export const quiet = (...children) => element("span", { className: "quiet" }, children);
