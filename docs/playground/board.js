// Turns clicks on the library's picture into notation. It knows no game: each thing in the picture
// names one word of notation, and the library lists the legal actions and judges every attempt.

import { $, make } from "./dom.js";

const THINGS = "[data-pick], [data-word]";
const wordOf = (thing) => thing.dataset.pick ?? thing.dataset.word;

export class Board {
  #actions = [];
  #picks = [];
  #things = [];

  constructor(play) {
    this.play = play;
    $("picture").onclick = ({ target }) => this.#pick(target.closest(THINGS));
    $("picture").onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#pick(event.target.closest(THINGS));
    };
    // An `onkeydown` that returned false would swallow Tab.
    $("board").addEventListener("keydown", ({ key }) => key === "Escape" && this.#choose([]));
  }

  show({ svg, text, actions }) {
    $("picture").innerHTML = svg;
    $("as-text").textContent = text;
    $("legal").replaceChildren(...actions.map((value) => make("option", { value })));
    this.#actions = actions.map((notation) => notation.split(" "));
    this.#things = [...$("picture").querySelectorAll(THINGS)];
    // As an image, the picture would hide its buttons from a screen reader.
    $("picture").querySelector("svg")?.setAttribute("role", "group");
    for (const thing of this.#things.filter((thing) => thing.dataset.pick)) {
      thing.setAttribute("tabindex", 0);
      thing.setAttribute("role", "button");
    }
    this.#choose([]);
  }

  #pick(thing) {
    if (!thing || $("app").ariaBusy === "true") return;
    const word = wordOf(thing);
    if (this.#picks.includes(word)) return this.#choose(this.#picks.filter((w) => w !== word));
    this.#choose([...this.#picks, word]);
    const candidates = this.#candidates();
    $("message").textContent = "";
    if (candidates.length) this.#playIfSettled(candidates);
    else this.#attempt();
  }

  #submit(words) {
    this.play(words.join(" ")); // first, while the button that was pressed still has the focus
    this.#choose([]);
  }

  #choose(picks) {
    this.#picks = picks;
    const candidates = this.#candidates();
    const next = new Set(candidates.flat());
    for (const thing of this.#things) {
      const chosen = picks.includes(wordOf(thing));
      thing.classList.toggle("chosen", chosen);
      thing.classList.toggle("possible", next.has(wordOf(thing)));
      if (thing.dataset.pick) thing.setAttribute("aria-pressed", chosen);
    }
    const listed = picks.length ? candidates : candidates.filter((a) => !this.#slots(a).length);
    const button = (words) =>
      make("button", { type: "button", onclick: () => this.#submit(words) }, words.join(" "));
    $("choices").replaceChildren(...listed.map(button));
  }

  /** The legal actions with every word picked, those that keep the order of the clicks first. */
  #candidates() {
    const all = this.#actions.filter((words) => this.#picks.every((w) => words.includes(w)));
    return all.sort((a, b) => this.#inOrder(b) - this.#inOrder(a));
  }

  #inOrder(words) {
    const slots = this.#slots(words);
    return this.#picks.every((word, index) => slots[index] === word);
  }

  #playIfSettled(candidates) {
    const canGrow = (words) => this.#slots(words).some((word) => !this.#picks.includes(word));
    if (candidates.some(canGrow)) return;
    const meant = candidates.length > 1 ? candidates.filter((w) => this.#inOrder(w)) : candidates;
    if (meant.length === 1) this.#submit(meant[0]);
  }

  /** The words of an action that can be clicked. */
  #slots(words) {
    return words.filter((word) => this.#things.some((thing) => thing.dataset.pick === word));
  }

  /** Write picks that fit nothing like the nearest legal action, so that Python can say why not. */
  #attempt() {
    const picks = this.#picks;
    const shared = (words) => picks.filter((word) => words.includes(word)).length;
    const misfit = (words) => Math.abs(this.#slots(words).length - picks.length);
    const [model] = this.#actions
      .filter((words) => picks.every((pick) => this.#slots(words).some((w) => alike(w, pick))))
      .sort((a, b) => shared(b) - shared(a) || misfit(a) - misfit(b));
    if (!model) {
      $("message").textContent = `No legal move uses ${picks.join(" and ")} now.`;
      return this.#choose([]);
    }
    const slots = this.#slots(model);
    if (picks.length < slots.length) return;
    const spare = picks.filter((word) => !model.includes(word));
    const fill = (word) => (slots.includes(word) && !picks.includes(word) ? spare.shift() : word);
    this.#submit([...model.map(fill), ...spare]);
  }
}

/** Whether two words are the same sort of thing: a name, a number or a pair of numbers. */
function alike(one, other) {
  return [/^\p{L}/u, /,/].every((pattern) => pattern.test(one) === pattern.test(other));
}
