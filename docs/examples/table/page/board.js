// The board is a grid with a button for each space.
import { board, cards, whyNot } from "./api.js";
import { cardLink } from "./cards.js";
import { byId, element, fill, listed, pawn } from "./dom.js";

const SIDES = { Up: [0, -1], Right: [1, 0], Down: [0, 1], Left: [-1, 0] };
const spaces = Object.values(board.spaces);
const byPlace = new Map(spaces.map((space) => [`${space.column},${space.row}`, space]));
const beside = (space, [east, south]) => byPlace.get(`${space.column + east},${space.row + south}`);
const actionsOf = (home) => home.actions.filter((id) => cards[id].in_play);
const initials = (label) => label.split(" ", 2).map(([first]) => first).join("").toUpperCase();
const routeLayer = byId("route");
let tapped = null;

export function drawBoard({ view, notes, routes }, play) {
  const options = new Map(view.options.map((option) => [option.space, option]));
  const tokens = new Map(spaces.map((space) => [space.id, []]));
  for (const note of notes) for (const id of note.spaces) tokens.get(id).push(note);
  const buttons = spaces.map((space) => {
    const option = options.get(space.id);
    const walker = view.walkers.find((each) => each.space === space.id);
    const button = drawSpace(space, walker, tokens.get(space.id), option);
    button.tabIndex = option || walker?.seat === view.seat ? 0 : -1;
    button.onfocus = button.onpointerenter = () => showRoute(routes[space.id]);
    button.onpointerleave = () => showRoute(routes[tapped]);
    button.onclick = (event) => {
      if (!option) return describe(space, tokens.get(space.id), view.phase === "move");
      if (event.pointerType !== "touch" || tapped === space.id) return play(option);
      // A finger cannot hover, so its first tap only shows the route.
      tapped = space.id;
      showRoute(routes[tapped]);
      fill("status", `Tap ${space.id} again to go there.`);
    };
    return button;
  });
  tapped = null;
  showRoute();
  const homes = view.walkers[view.seat].walks.map((walk) => cards[walk.dog].home);
  const labels = Object.values(board.neighborhoods).map((each) => drawLabels(each, homes));
  byId("board").style.setProperty("--columns", board.columns);
  routeLayer.setAttribute("viewBox", `-0.5 -0.5 ${board.columns} ${board.rows}`);
  fill("board", buttons, routeLayer, labels);
}

function drawSpace(space, walker, notes, option) {
  const home = board.neighborhoods[space.neighborhood];
  const facts = [space.id, home.name, space.train && "train stop", walker?.name];
  const button = element(
    "button",
    {
      id: `space-${space.id}`,
      className: `space ${home.park ? "park" : (home.side ?? "")} ${option ? "open" : ""}`,
      ariaLabel: [...facts, option && "within reach", ...notes.map(noted)].filter(Boolean).join(", "),
      onkeydown(event) {
        const side = SIDES[event.key.replace("Arrow", "")];
        const next = side && beside(space, side);
        if (!next) return;
        event.preventDefault();
        byId(`space-${next.id}`).focus();
      },
    },
    walker ? pawn(walker.seat) : element("span", { className: "spot" }, space.id),
    space.train && element("span", { className: "train" }, "T"),
    notes.length &&
      element("span", { className: "token" }, notes.length > 1 ? "+" : initials(notes[0].label)),
  );
  button.style.gridArea = `${space.row + 1} / ${space.column + 1}`;
  for (const name of ["Right", "Down"]) {
    const other = beside(space, SIDES[name]);
    if (other && !space.neighbors.includes(other.id)) button.classList.add(`wall-${name}`);
    if (other && other.neighborhood !== space.neighborhood) button.classList.add(`street-${name}`);
  }
  return button;
}

// The name runs east from the neighborhood's first space, and its actions west from the last.
function drawLabels(home, dogsHomes) {
  const label = (className, id, east, text) => {
    const start = board.spaces[id];
    let end = start;
    while (beside(end, [east, 0])?.neighborhood === home.id) end = beside(end, [east, 0]);
    const [first, last] = [start.column, end.column].sort((a, b) => a - b);
    const node = element("span", { className, ariaHidden: true }, element("bdi", {}, text));
    node.style.gridArea = `${start.row + 1} / ${first + 1} / auto / ${last + 2}`;
    return node;
  };
  return [
    label("name", home.spaces[0], 1, (dogsHomes.includes(home.id) ? "⌂ " : "") + home.name),
    label("icons", home.spaces.at(-1), -1, actionsOf(home).map((id) => cards[id].name).join(" · ")),
  ];
}

function showRoute(route = []) {
  const points = route.map((id) => [board.spaces[id].column, board.spaces[id].row]);
  routeLayer.firstChild.setAttribute("points", points.join(" "));
}

const noted = (note) => [note.label, note.text].filter(Boolean).join(": ");

async function describe(space, notes, isMoving) {
  const home = board.neighborhoods[space.neighborhood];
  const refusal = isMoving && (await whyNot(`move:${space.id}`));
  fill(
    "status",
    refusal && element("b", {}, `${refusal} `),
    `${space.id} is in ${home.name}${home.park ? " (Park)" : home.side ? ` (${home.side})` : ""}. `,
    notes.map((note) => `${noted(note)}. `),
    listed(actionsOf(home).map((id) => cardLink(id, `take:${id}`))),
  );
}
