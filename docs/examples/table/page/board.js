// The board is a grid with a button for each space, over a drawing of the paths between them.
import { board, cards, whyNot } from "./api.js";
import { cardLink, cardsInPlay, drawRefusal, emblem, wording } from "./cards.js";
import { box, byId, element, fill, icon, initials, pawn, say, shape } from "./dom.js";

export const SIDES = { Up: [0, -1], Right: [1, 0], Down: [0, 1], Left: [-1, 0] };
const spaces = Object.values(board.spaces);
const homes = Object.values(board.neighborhoods);
const byPlace = new Map(spaces.map((space) => [`${space.column},${space.row}`, space]));
export const beside = (space, [east, south]) => byPlace.get(`${space.column + east},${space.row + south}`);

const actions = cardsInPlay.filter((card) => card.kind === "action");
// Cards can change a neighborhood's icons, so each state brings them.
let icons;
const iconsOf = (home) => icons[home.id].filter((id) => cards[id].in_play);
// Some actions have no icon of their own, and are taken at another's.
const actionsOf = (home) => [
  ...new Set([...iconsOf(home).map((id) => cards[id]), ...actions.filter(({ fields }) => icons[home.id].includes(fields.icon))]),
];
const point = (id) => `${board.spaces[id].column},${board.spaces[id].row}`;
const noted = (note) => [cards[note.owner] && note.owner_name, note.label, note.text].filter(Boolean).join(": ");
// A card's token, such as a rival's, bears the card's initials.
const tokenName = (note) => (cards[note.owner] && note.per !== "neighborhood" ? note.owner_name : note.label);
const drawToken = (name) => element("span", { className: "token" }, initials(name));

const [pathLayer, routeLayer] = [byId("paths"), byId("route")];
for (const layer of [pathLayer, routeLayer]) {
  layer.setAttribute("viewBox", `-0.5 -0.5 ${board.columns} ${board.rows}`);
}
const linksAt = (id) => board.links.filter(({ ends }) => ends.includes(id));
const isLinked = (id, to) => linksAt(id).some(({ ends }) => ends.includes(to));
const stretch = ([from, to]) => `M${point(from)}L${point(to)}`;
const steps = spaces.flatMap(({ id, neighbors }) => neighbors.filter((to) => to > id && !isLinked(id, to)).map((to) => [id, to]));
pathLayer.append(
  shape("path", { d: steps.map(stretch).join("") }),
  ...board.links.map(({ ends, open }) => shape("path", { d: stretch(ends), class: open ? "way" : "way shut" })),
);
byId("board").style.setProperty("--columns", board.columns);

export function drawBoard(state, play) {
  const { view, notes, routes, log } = state;
  icons = state.icons;
  const options = Map.groupBy(view.options, (option) => option.space);
  const tokens = new Map(spaces.map((space) => [space.id, []]));
  for (const note of notes) for (const id of note.spaces) tokens.get(id).push(note);
  let chosen = null;
  const preview = (id) => showRoute(routes[options.get(id)?.[0].id], view.seat);

  function drawWay(option, _, ways) {
    const onfocus = () => showRoute(routes[option.id], view.seat);
    const properties = { className: "go", onclick: () => play(option), onfocus, onpointerenter: onfocus };
    return element("button", properties, ways.length > 1 ? option.label.text : `Go to ${option.space}`);
  }

  async function describe(space) {
    const ways = options.get(space.id) ?? [];
    const isMoving = view.options.some((option) => option.kind === "move");
    const refusal = isMoving && !ways.length && (await whyNot(`move:${space.id}`));
    say(refusal && drawRefusal(refusal), ways.map(drawWay), drawFacts(space, tokens.get(space.id)));
  }

  const buttons = spaces.map((space) => {
    const ways = options.get(space.id) ?? [];
    const walker = view.walkers.find((each) => each.space === space.id);
    const button = drawSpace(space, walker, tokens.get(space.id), ways.length > 0);
    button.tabIndex = ways.length || walker?.seat === view.seat ? 0 : -1;
    button.onpointerenter = () => ways.length && preview(space.id);
    button.onpointerleave = () => ways.length && preview(chosen);
    button.onfocus = () => {
      if (!button.matches(":focus-visible")) return;
      preview(space.id);
      describe(space);
    };
    button.onclick = async (event) => {
      // A finger cannot hover, so its first tap only shows the route and the neighborhood.
      const isSure = event.pointerType !== "touch" || chosen === space.id;
      if (ways.length === 1 && isSure) return play(ways[0]);
      preview((chosen = space.id));
      await describe(space);
      if (ways.length > 1 && !event.pointerType) byId("answer").querySelector(".go").focus();
    };
    return button;
  });

  const lastMove = log.findLast((entry) => entry.key === "move");
  showRoute(view.decider === view.seat ? [] : lastMove?.route, lastMove?.seat);
  const ownHomes = view.walkers[view.seat].walks.map((walk) => cards[walk.dog].home);
  const waiting = view.market.map((id) => cards[id].home);
  fill("board", buttons, pathLayer, routeLayer, homes.map((home) => drawLabels(home, ownHomes, waiting)));
  fill("legend", drawLegend(notes));
}

function drawSpace(space, walker, notes, isOpen) {
  const home = board.neighborhoods[space.neighborhood];
  const facts = [space.id, home.name, space.train && "train stop", walker?.name, isOpen && "within reach"];
  const button = element(
    "button",
    {
      id: `space-${space.id}`,
      className: `space ${home.park ? "park" : (home.side ?? "")} ${isOpen ? "open" : ""}`,
      ariaLabel: [...facts, ...notes.map(noted)].filter(Boolean).join(", "),
    },
    walker ? pawn(walker.seat) : element("span", { className: "spot" }, space.id),
    space.train && icon("train"),
    notes.length && box("tokens", notes.slice(0, 2).map(tokenName).map(drawToken)),
  );
  button.style.gridArea = `${space.row + 1} / ${space.column + 1}`;
  for (const [name, side] of Object.entries(SIDES)) {
    const other = beside(space, side);
    if (other && !space.neighbors.includes(other.id)) button.classList.add(`wall-${name}`);
    if (other?.neighborhood !== space.neighborhood) button.classList.add(`street-${name}`);
  }
  return button;
}

// The name runs east from the neighborhood's first space, and its icons west from the last.
function drawLabels(home, ownHomes, waiting) {
  const label = (className, id, east, ...children) => {
    const start = board.spaces[id];
    let end = start;
    while (beside(end, [east, 0])?.neighborhood === home.id) end = beside(end, [east, 0]);
    const [first, last] = [start.column, end.column].sort((a, b) => a - b);
    const node = element("span", { className, ariaHidden: true }, children);
    node.style.gridArea = `${start.row + 1} / ${first + 1} / auto / ${last + 2}`;
    return node;
  };
  const dogs = [ownHomes.includes(home.id) && icon("home"), waiting.includes(home.id) && icon("paw")];
  return [
    label("name", home.spaces[0], 1, element("bdi", {}, home.name)),
    label("icons", home.spaces.at(-1), -1, iconsOf(home).map(emblem), dogs),
  ];
}

function drawFacts(space, notes) {
  const home = board.neighborhoods[space.neighborhood];
  const where = home.park ? " (Park)" : home.side ? ` (${home.side})` : "";
  const drawAction = ({ id }) =>
    element("p", {}, emblem(id), " ", cardLink(id, `take:${id}`), wording(id).map((text) => `: ${text}`));
  return [
    element("p", {}, `${space.id} is in `, element("b", {}, home.name), `${where}.`),
    notes.map((note) => element("p", {}, `${noted(note)}.`)),
    linksAt(space.id).map(({ id, ends, open }) =>
      element("p", {}, cardLink(id), ` joins ${ends.join(" and ")}${open ? "" : ", where a card allows it"}.`),
    ),
    actionsOf(home).map(drawAction),
  ];
}

function drawLegend(notes) {
  const key = (mark, ...words) => element("span", {}, mark, words);
  const tokenNames = new Set(notes.filter((note) => note.spaces.length).map(tokenName));
  return [
    [...new Set(homes.flatMap(iconsOf))].map((id) => key(emblem(id), cardLink(id, `take:${id}`))),
    key(icon("train"), "Train stop"),
    key(icon("home"), "Your dog's home"),
    key(icon("paw"), "A dog waits"),
    [...tokenNames].map((name) => key(drawToken(name), name)),
  ];
}

export function showRoute(route = [], seat = 0) {
  routeLayer.setAttribute("class", `seat-${seat}`);
  routeLayer.firstChild.setAttribute("points", route.map(point).join(" "));
}
