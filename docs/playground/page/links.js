// A link holds card text after its `#`, which a browser sends to no server.
// The text is UTF-8, compressed in zlib's format, in Base64 for URLs.
const PREFIX = "#text=";
const MOST_BYTES = 2 ** 20;
const TOO_LONG = "A link holds at most 1 MB of card text.";

export const holdsText = (hash) => hash.startsWith(PREFIX);

export async function linkTo(text) {
  const blob = new Blob([text]);
  if (blob.size > MOST_BYTES) throw new Error(`${TOO_LONG} Download the pack instead.`);
  const packed = await new Response(blob.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return new URL(PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location).href;
}

export async function textIn(hash) {
  let size = 0;
  function transform(chunk, stream) {
    if ((size += chunk.length) > MOST_BYTES) throw new Error(TOO_LONG);
    stream.enqueue(chunk);
  }
  try {
    const base64 = hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
    const bytes = packed.stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(bytes.pipeThrough(new TransformStream({ transform }))).text();
  } catch {
    throw new Error(size > MOST_BYTES ? TOO_LONG : "This link is damaged or cut off. Ask for it again.");
  }
}
