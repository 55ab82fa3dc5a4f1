// A transport takes a request's name, its arguments and whether it changes the game.
// It gives the reply of `Table.answer`, parsed.
async function overHttp(name, body, isCommand) {
  try {
    const response = isCommand
      ? await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(body) })
      : await fetch(`api/${name}?${new URLSearchParams(body)}`);
    return await response.json();
  } catch {
    return { error: "The server does not answer. Start it again, and reload this page." };
  }
}

// A page of the same site that holds this one in a frame may bring a transport of its own.
const transport = window.frameElement?.transport ?? overHttp;

async function request(name, body, isCommand) {
  const data = await transport(name, body, isCommand);
  if (data?.error) throw new Error(data.error);
  return data;
}

export const ask = (name, about = {}) => request(name, about, false);
export const command = (name, click) => request(name, click, true);

// What the packs declare. It is public, and stays the same as long as `table` does.
export const { table, cards, board, decks } = await ask("contents").catch((error) => {
  document.getElementById("prompt").textContent = error.message;
  throw error;
});

// A refusal, or null if the option is on offer.
export const whyNot = (option) =>
  ask("why", { option }).catch((error) => ({ text: error.message, causes: [] }));
