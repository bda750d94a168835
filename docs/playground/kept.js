// What outlasts a reload. Each tab has its own game and its own draft of code, and both outlast
// their tabs too.

import { $ } from "../assets/table/dom.js";

const PREFIX = `kingdoms ${location.pathname} `;
const MOST_GAMES = 20; // so that they leave room for code

export function read(storage, name) {
  try {
    return JSON.parse(window[storage].getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function write(storage, name, value) {
  try {
    window[storage].setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    $("unkept").hidden = false;
  }
}

/** The names of one kind in local storage. Each holds a time, and the newest comes first. */
function names(kind) {
  let keys = [];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + kind));
  } catch {}
  return keys
    .map((key) => key.slice(PREFIX.length))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
}

/** The games that people have played in any tab, as `Session.saved` has them. */
export function games() {
  return names("game").map((name) => read("localStorage", name));
}

export function keepGame(saved) {
  const own = `game ${saved.began}`;
  write("localStorage", own, saved);
  const others = names("game").filter((name) => name !== own);
  for (const name of others.slice(MOST_GAMES - 1)) localStorage.removeItem(PREFIX + name);
}

/** The code that any tab has kept. `link` is set while it has not been run. */
export function drafts() {
  return names("source")
    .map((name) => ({ name, time: Number(name.match(/\d{13}/)), ...stored(name) }))
    .filter(({ text }, index, all) => text && all.findIndex((d) => d.text === text) === index);
}

/** Keep code that no editing will replace. It sorts after the drafts, so a new tab opens with those. */
export function shelve(text) {
  write("localStorage", `source 0 ${Date.now()}`, text);
}

function stored(name) {
  const value = read("localStorage", name);
  return typeof value === "string" ? { text: value } : value;
}

/** This tab's code. It never writes over text that another tab wrote. */
export class Draft {
  #name;

  constructor(otherwise) {
    const own = read("sessionStorage", "draft");
    this.#name = own?.name;
    const { text, link } = own ? { ...own, link: read("sessionStorage", "link") } : (drafts()[0] ?? {});
    this.text = text ?? otherwise;
    /** The choices of the link that brought the text, until the reader runs it. */
    this.link = link ?? null;
    // A duplicated tab starts with this one's name for its draft.
    addEventListener("storage", ({ key }) => key === PREFIX + this.#name && this.save(this.text));
  }

  save(text, link = this.link) {
    const earlier = this.#name && stored(this.#name)?.text === this.text && this.#name;
    // The name holds the time, so that drafts sort by it.
    const name = `source ${Date.now()} ${Math.random().toString(36).slice(2)}`;
    write("localStorage", name, link ? { text, link } : text);
    if (earlier && stored(name)?.text === text) localStorage.removeItem(PREFIX + earlier);
    this.#become(name, text, link);
  }

  /** Go on from other text, and leave the present draft among those that are kept. */
  leave(text, link) {
    if (!drafts().some((draft) => draft.text === this.text) && this.link) this.save(this.text);
    this.#become(undefined, text, link);
  }

  #become(name, text, link) {
    [this.#name, this.text, this.link] = [name, text, link];
    write("sessionStorage", "link", link);
    write("sessionStorage", "draft", { name, text });
  }
}
