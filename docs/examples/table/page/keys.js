// Short cuts: a space's name or the arrows go to a space, and a digit takes that option.
import { board } from "./api.js";
import { beside, SIDES } from "./board.js";
import { byId } from "./dom.js";

const startsAName = (typed) => Object.keys(board.spaces).some((id) => id.startsWith(typed));
let typed = "";

function followArrow(event, side) {
  const own = event.target.id === "prompt" && document.querySelector(".space:has(.seat-0)");
  const from = event.target.closest(".space") ?? own;
  if (!from) return;
  event.preventDefault();
  const next = beside(board.spaces[from.id.replace("space-", "")], side);
  (next ? byId(`space-${next.id}`) : from).focus();
}

function followLetter(key) {
  const isInName = typed && (startsAName(typed + key) || /^\D+\d$/.test(typed + key));
  typed = isInName ? typed + key : /[a-z]/.test(key) ? key : "";
  if (typed) byId(`space-${typed}`)?.focus();
  else document.querySelector(`.option[aria-keyshortcuts="${CSS.escape(key)}"]`)?.click();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("card").open) return;
  const side = SIDES[event.key.replace("Arrow", "")];
  if (side) return followArrow(event, side);
  // A key that is held down must not play one decision after another.
  if (event.repeat) return event.key === "Tab" || event.preventDefault();
  if (event.key.length === 1) followLetter(event.key.toLowerCase());
  else if (event.key !== "Shift") typed = "";
});
