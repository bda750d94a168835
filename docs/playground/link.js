// Links that hold code and a choice of rules. It all stands after the #, which no server is sent.

const MOST_BYTES = 1_000_000;

/** The address of this page with `{code, rules, options, seats, seed, isExact}` in it. */
export async function pack(shared) {
  const packed = new Blob([JSON.stringify(shared)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const safe = text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}#share=${safe}`;
}

/** What a link has brought to this page, or `null`. It is taken out, so that a reload does not redo it. */
export async function unpack() {
  const packed = location.hash.match(/^#share=(.*)/)?.[1];
  if (packed === undefined) return null;
  try {
    return checked(JSON.parse(await inflate(packed)));
  } catch {
    throw new Error("This link is damaged. It may have been cut short when it was sent.");
  } finally {
    history.replaceState(null, "", location.pathname);
  }
}

/** The rules that a page's button has chosen. They stay in the address until a game is shown. */
export function chosenRules() {
  return new URLSearchParams(location.search).get("rules")?.replaceAll(" ", "+");
}

export function forgetChosenRules() {
  if (chosenRules()) history.replaceState(null, "", location.pathname + location.hash);
}

function inflate(packed) {
  const text = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const transform = (chunk, stream) =>
    (size += chunk.length) > MOST_BYTES ? stream.error() : stream.enqueue(chunk);
  const bytes = new Blob([Uint8Array.from(text, (letter) => letter.charCodeAt(0))]).stream();
  const inflated = bytes.pipeThrough(new DecompressionStream("deflate"));
  return new Response(inflated.pipeThrough(new TransformStream({ transform }))).text();
}

function checked({ code, rules = "", options = {}, seats = [], seed = null, isExact = false }) {
  const isText = [code, rules, ...seats].every((value) => typeof value === "string");
  if (!isText || !Array.isArray(seats) || (seed !== null && !Number.isInteger(seed))) throw new Error();
  return { code, rules, options: { ...options }, seats, seed, isExact: isExact === true };
}
