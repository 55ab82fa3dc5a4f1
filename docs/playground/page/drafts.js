// What the designer has typed, kept in the browser. Editing an example or a link starts a new
// draft, so no text is ever written over by opening another.
const PREFIX = "barkrules-draft-";

export function drafts() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => JSON.parse(localStorage[key])).sort((a, b) => b.time - a.time);
  } catch {
    return []; // The browser allows no storage, which `save` reports.
  }
}

// Gives the draft as saved. If another tab has changed it meanwhile, both versions are kept.
export function save(draft, text) {
  const isOurs = draft && localStorage[PREFIX + draft.id] === JSON.stringify(draft);
  const id = isOurs ? draft.id : crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  const saved = { id, text, time: Date.now() };
  if (text.trim()) localStorage[PREFIX + id] = JSON.stringify(saved);
  else localStorage.removeItem(PREFIX + id);
  return saved;
}

export function titleOf({ text, time }) {
  const heading = text.match(/^\w+ (\w+)(?: "([^"\n]+)")?/m);
  const when = new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
  return `${(heading?.[2] ?? heading?.[1] ?? "Untitled").slice(0, 30)}, ${when}`;
}
