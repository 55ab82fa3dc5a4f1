export async function request(path, body) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The server does not answer.");
  });
  const data = await response.json();
  if (!response.ok) throw new Error(data.error);
  return data;
}

// The cards, the board and the decks. They are public, and never change.
export const { cards, board, decks } = await request("contents");

// A sentence, which is empty if the option is on offer.
export async function whyNot(option) {
  try {
    return (await request(`why?${new URLSearchParams({ option })}`))?.text ?? "";
  } catch (error) {
    return error.message;
  }
}
