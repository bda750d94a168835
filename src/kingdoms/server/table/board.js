// The library's picture, with the things in it that can be picked and the buttons for moves.
// Each thing stands for a word of notation, and `kingdoms.pick` says what those words mean.

import { $, make, setPicture } from "./dom.js";
import { Held } from "./held.js";
import { NARROW, cut } from "./parts.js";

const SMALLEST = 0.5; // a larger table, such as a great map, scrolls
const THINGS = "[data-pick], [data-word]";
const wordOf = (thing) => thing.dataset.pick ?? thing.dataset.word;

export class Board {
  #moves = new Map(); // by notation
  #picked = [];
  #next = new Map(); // each word that may be picked next, and the moves that it leads to
  #near = []; // the moves that are put forward
  #unanswered = 0; // clicks that Python has yet to read
  #isBetweenClicks = false;
  #things = [];
  #hasMoved = false;
  #held = new Held();
  #table = null;

  /** `task` runs work in its turn. That may `play` a legal move's notation, or `ask` Python. */
  constructor(task, play, ask) {
    Object.assign(this, { task, play, ask });
    $("picture").onclick = ({ target }) => this.#click(target.closest(THINGS));
    $("picture").onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#click(event.target.closest(THINGS));
    };
    for (const type of ["pointerover", "focusin"]) {
      $("picture").addEventListener(type, ({ target }) => this.#preview(target.closest(THINGS)));
    }
    $("typed").onsubmit = (event) => {
      event.preventDefault();
      const typed = $("notation").value.trim();
      if (typed && $("app").ariaBusy !== "true") task(() => play(typed));
    };
    $("choices").onscroll = countHidden;
    new ResizeObserver(countHidden).observe($("choices"));
    $("picture").onpointerleave = () => this.#preview(null);
    NARROW.addEventListener("change", () => this.#table && this.show(this.#table));
    // An `onkeydown` that returned false would swallow Tab.
    $("board").addEventListener("keydown", ({ key }) => key === "Escape" && this.#putDown());
    // The second half of a double click would land on whatever the move has put there.
    const once = (event) => {
      if (event.detail < 2) this.#hasMoved = false;
      else if (this.#hasMoved) event.stopPropagation();
    };
    $("board").addEventListener("click", once, { capture: true });
  }

  /** Draw a table. What has been picked stays so if it `isSameChoice`, as when another seat has chosen. */
  show(table, isSameChoice = false) {
    const kept = isSameChoice && [this.#picked.map((t) => this.#placeOf(t)), this.#next, this.#near];
    const { svg, text, moves, seat } = (this.#table = table);
    draw(svg, seat);
    $("as-text").textContent = text;
    $("legal").replaceChildren(...moves.map(({ notation }) => make("option", { value: notation })));
    this.#things = [...$("picture").querySelectorAll(THINGS)];
    const usable = this.#things.filter((thing) => thing.dataset.pick);
    this.#moves = new Map(moves.map((move) => [move.notation, move]));
    this.#held = new Held();
    const isPlacing = moves.some((move) => this.#held.isPlacedBy(move));
    $("held").replaceChildren(...(isPlacing ? this.#held.icons() : []));
    const verbs = [...new Set(moves.map(({ verb }) => verb))];
    const either = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(verbs);
    $("verbs").textContent = verbs.length > 1 ? `You may ${either}.` : "";
    if (isPlacing) $("verbs").append(" Pick a square for the left half, then one for the right.");
    for (const thing of usable) {
      thing.setAttribute("tabindex", 0);
      thing.setAttribute("role", "button");
    }
    const things = kept && kept[0].map((place) => this.#thingAt(place));
    if (kept && things.every(Boolean)) this.#choose(things, kept[1], kept[2].map(({ notation }) => notation));
    else this.#clear();
  }

  /** Pick a move's things and put its button first, but leave it to be pressed. */
  async suggest(notation) {
    const move = this.#moves.get(notation);
    const { next } = await this.#meaning(move.slots);
    this.#choose(this.#thingsOf(move), next, [notation]);
  }

  /** Bring the next thing to pick into sight, and give it the focus if that has been lost. */
  present() {
    if (this.#isBetweenClicks) return; // nothing may move from under the finger
    const lit = $("picture").querySelector(".chosen") ?? $("picture").querySelector(".possible");
    // On a phone the prompt and the choices lie over the table, and must not hide it.
    for (const id of ["asking", "tray"]) $("app").style.setProperty(`--${id}`, `${$(id).offsetHeight}px`);
    if (NARROW.matches) (lit?.closest(".part") ?? lit)?.scrollIntoView({ block: "nearest" });
    if (document.activeElement !== document.body) return;
    const next = lit ?? $("choices").querySelector("button") ?? $("status");
    next.focus({ preventScroll: true });
    this.#preview(null);
  }

  #thingsOf({ slots }) {
    const free = (found, word) => this.#things.find((t) => t.dataset.pick === word && !found.includes(t));
    return slots.reduce((found, word) => [...found, free(found, word)], []);
  }

  /** Show the piece in hand as it would lie if this thing were picked next. */
  #preview(thing) {
    const isLit = thing?.classList.contains("possible");
    const things = isLit ? [...this.#picked, thing] : this.#picked;
    const begun = this.#near.filter(({ slots }) => this.#next.size || slots.length === things.length);
    const moves = isLit ? this.#movesOf(this.#next.get(wordOf(thing))) : begun;
    const move = moves.find((move) => this.#held.isPlacedBy(move));
    const rest = move && isLit ? this.#thingsOf(move).filter((t) => !things.includes(t)) : [];
    this.#held.showOn(move ? [...things, ...rest] : []);
  }

  #movesOf(notations) {
    return notations.map((notation) => this.#moves.get(notation));
  }

  /** Whether that table's choice is still the one shown, though it may have been drawn anew. */
  #shows({ choice }) {
    return choice === this.#table.choice;
  }

  /** What finds a thing again in the next drawing: its word, and which of that word's it is. */
  #placeOf(thing) {
    return [wordOf(thing), this.#things.filter((t) => wordOf(t) === wordOf(thing)).indexOf(thing)];
  }

  #thingAt([word, index]) {
    return this.#things.filter((t) => wordOf(t) === word)[index];
  }

  async #meaning(words) {
    return (await this.ask({ do: "pick", words, clickable: this.#table.clickable })).picked;
  }

  /** A click that comes while Python reads the last one waits its turn. */
  #click(thing) {
    if (!thing || ($("app").ariaBusy === "true" && !this.#unanswered)) return;
    const [table, place] = [this.#table, this.#placeOf(thing)];
    this.#unanswered++;
    this.task(async () => {
      try {
        if (this.#shows(table) && this.#thingAt(place)) await this.#pick(this.#thingAt(place));
      } finally {
        this.#unanswered--;
      }
    });
  }

  async #pick(thing) {
    const table = this.#table;
    const isAdded = thing.classList.toggle("chosen", !this.#picked.includes(thing));
    const things = isAdded ? [...this.#picked, thing] : this.#picked.filter((t) => t !== thing);
    const places = things.map((thing) => this.#placeOf(thing));
    const words = things.map(wordOf);
    const { settled, fitting, next, refusal } = await this.#meaning(words);
    if (!this.#shows(table)) return;
    if (isAdded && settled) return this.#submit(settled);
    if (isAdded && refusal) {
      $("message").append(refusal);
      return this.#choose([], table.first, fitting);
    }
    if (isAdded && !next.length && !fitting.some((notation) => this.#isWhole(notation, words))) {
      $("message").append(`No legal move begins with ${words.join(" and then ")}. Pick the rest to learn why.`);
    }
    this.#choose(places.map((place) => this.#thingAt(place)), next, words.length ? fitting : []);
    this.#isBetweenClicks = true;
  }

  #isWhole(notation, words) {
    return this.#moves.get(notation).slots.length === words.length;
  }

  #submit(notation) {
    this.#hasMoved = true;
    this.#clear();
    return this.play(notation);
  }

  /** Python's answer to an earlier click would pick its thing again, so wait for that. */
  #putDown() {
    if (this.#unanswered) this.task(() => this.#clear());
    else this.#clear();
  }

  #clear() {
    this.#choose([], this.#table?.first ?? [], []);
  }

  /** Show these things as picked, light what may come `next`, and put the moves `near` forward. */
  #choose(picked, next, near) {
    [this.#picked, this.#next, this.#near] = [picked, new Map(next), this.#movesOf(near)];
    this.#isBetweenClicks = false;
    for (const thing of this.#things) {
      const chosen = picked.includes(thing);
      thing.classList.toggle("chosen", chosen);
      thing.classList.toggle("possible", !chosen && this.#next.has(thing.dataset.pick));
      if (thing.dataset.pick) thing.setAttribute("aria-pressed", chosen);
    }
    this.#preview(null);
    const button = (move) => {
      const className = this.#near.includes(move) ? "near" : "";
      const onclick = () => this.task(() => this.#submit(move.notation));
      const onfocus = () => this.#held.isPlacedBy(move) && this.#held.showOn(this.#thingsOf(move));
      const onblur = () => this.#preview(null);
      const events = { onclick, onfocus, onblur, onpointerenter: onfocus, onpointerleave: onblur };
      const { notation: value, label } = move;
      return make("button", { type: "button", value, title: value, className, ...events }, label);
    };
    const offered = new Set([...this.#near, ...withButtons([...this.#moves.values()])]);
    $("choices").replaceChildren(...[...offered].map(button));
    $("choices").scrollTop = 0;
    countHidden();
  }
}

/** The moves that get a button from the start: those not drawn, and the rare kinds. */
function withButtons(moves) {
  const kinds = new Map(); // counted by hand, since friends' older phones lack `groupBy`
  for (const { verb } of moves) kinds.set(verb, (kinds.get(verb) ?? 0) + 1);
  const isRare = ({ verb }) => kinds.size > 1 && kinds.get(verb) <= 3;
  return moves.filter((move) => !move.slots.length || (move.slots.length < 2 && isRare(move)));
}

/** Offer the buttons that are out of sight, since a phone shows no scroll bar. */
function countHidden() {
  const { bottom } = $("choices").getBoundingClientRect();
  const buttons = [...$("choices").children];
  const below = buttons.filter((button) => button.getBoundingClientRect().bottom > bottom + 1);
  $("more").hidden = !below.length && !$("choices").scrollTop;
  $("more").textContent = below.length ? `${below.length} more ▾` : "Back to the first ▴";
  $("more").onclick = () => {
    $("choices").scrollTop = below.length ? below[0].offsetTop - buttons[0].offsetTop : 0;
  };
}

/** Put the picture in the page, laid out for the screen and scrolled as the last one was. */
function draw(markup, seat) {
  const scrollers = () => [$("picture"), ...$("picture").querySelectorAll(".part")];
  const scrolled = scrollers().map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  setPicture($("picture"), markup);
  const svg = $("picture").querySelector("svg");
  $("picture").dataset.about = svg?.querySelector("title")?.textContent ?? "";
  if (!svg) return;
  // As an image, the picture would hide its buttons from a screen reader.
  svg.setAttribute("role", "group");
  const { width, height } = svg.viewBox.baseVal ?? {};
  Object.assign(svg.style, { minWidth: `${width * SMALLEST}px`, minHeight: `${height * SMALLEST}px` });
  if (NARROW.matches) cut(svg, seat);
  scrollers().forEach((scroller, n) => scroller.scrollTo(...(scrolled[n] ?? [0, 0])));
}
