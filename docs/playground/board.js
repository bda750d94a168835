// The library's picture, with the things in it that can be picked and the buttons for moves.

import { NARROW, cut } from "../assets/parts.js";
import { $, make } from "./dom.js";
import { Held } from "./held.js";
import { Moves } from "./moves.js";

const SMALLEST = 0.5; // a larger table, such as a great map, scrolls
const THINGS = "[data-pick], [data-word]";
const wordOf = (thing) => thing.dataset.pick ?? thing.dataset.word;

export class Board {
  #moves = new Moves([], new Set());
  #picked = [];
  #things = [];
  #hasMoved = false;
  #held = new Held();
  #table = null;

  /** `play` and `explain` each take notation. Only a legal move is ever given to `play`. */
  constructor(play, explain) {
    Object.assign(this, { play, explain });
    $("picture").onclick = ({ target }) => this.#pick(target.closest(THINGS));
    $("picture").onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#pick(event.target.closest(THINGS));
    };
    for (const type of ["pointerover", "focusin"]) {
      $("picture").addEventListener(type, ({ target }) => this.#preview(target.closest(THINGS)));
    }
    $("choices").onscroll = countHidden;
    new ResizeObserver(countHidden).observe($("choices"));
    $("picture").onpointerleave = () => this.#preview(null);
    NARROW.addEventListener("change", () => this.#table && this.show(this.#table));
    // An `onkeydown` that returned false would swallow Tab.
    $("board").addEventListener("keydown", ({ key }) => key === "Escape" && this.#choose([]));
    // The second half of a double click would land on whatever the move has put there.
    const once = (event) => {
      if (event.detail < 2) this.#hasMoved = false;
      else if (this.#hasMoved) event.stopPropagation();
    };
    $("board").addEventListener("click", once, { capture: true });
  }

  show(table) {
    const { svg, text, moves, seat } = (this.#table = table);
    draw(svg, seat);
    $("as-text").textContent = text;
    $("legal").replaceChildren(...moves.map(({ notation }) => make("option", { value: notation })));
    this.#things = [...$("picture").querySelectorAll(THINGS)];
    const usable = this.#things.filter((thing) => thing.dataset.pick);
    this.#moves = new Moves(moves, new Set(usable.map(wordOf)));
    this.#held = new Held();
    const isPlacing = this.#moves.all.some((move) => this.#held.isPlacedBy(move));
    $("held").replaceChildren(...(isPlacing ? this.#held.icons() : []));
    const { verbs } = this.#moves;
    const either = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(verbs);
    $("verbs").textContent = verbs.length > 1 ? `You may ${either}.` : "";
    if (isPlacing) $("verbs").append(" Pick a square for the left half, then one for the right.");
    for (const thing of usable) {
      thing.setAttribute("tabindex", 0);
      thing.setAttribute("role", "button");
    }
    this.#choose([]);
  }

  /** Pick a move's things and put its button first, but leave it to be pressed. */
  suggest(notation) {
    const move = this.#moves.all.find((move) => move.notation === notation);
    this.#choose(this.#thingsOf(move), [move]);
  }

  /** Bring the next thing to pick into sight, and give it the focus if that has been lost. */
  present() {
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
    const move = this.#moves.begun(things.map(wordOf)).find((move) => this.#held.isPlacedBy(move));
    const rest = move && isLit ? this.#thingsOf(move).filter((t) => !things.includes(t)) : [];
    this.#held.showOn(move ? [...things, ...rest] : []);
  }

  get #picks() {
    return this.#picked.map(wordOf);
  }

  #pick(thing) {
    if (!thing || $("app").ariaBusy === "true") return;
    if (this.#picked.includes(thing)) return this.#choose(this.#picked.filter((t) => t !== thing));
    this.#choose([...this.#picked, thing]);
    const settled = this.#moves.settled(this.#picks);
    if (settled) this.#submit(settled);
    else if (!this.#moves.begun(this.#picks).length) this.#refuse();
  }

  #refuse() {
    const picks = this.#picks.join(" and then ");
    const attempt = this.#moves.attempt(this.#picks);
    if (attempt === undefined) {
      $("message").textContent = `No legal move begins with ${picks}. Pick the rest to learn why.`;
      return;
    }
    const otherwise = `No legal move uses ${picks} now.`;
    const near = this.#moves.using(this.#picks);
    if (attempt) this.explain(attempt, otherwise);
    else $("message").textContent = otherwise;
    this.#choose([], near);
  }

  #submit({ notation }) {
    this.#hasMoved = true;
    this.play(notation); // first, while the button that was pressed still has the focus
    this.#choose([]);
  }

  /** Show these things as picked. `near` are moves to put forward in place of those they begin. */
  #choose(picked, near = []) {
    this.#picked = picked;
    const next = this.#moves.next(this.#picks);
    for (const thing of this.#things) {
      const chosen = picked.includes(thing);
      thing.classList.toggle("chosen", chosen);
      thing.classList.toggle("possible", !chosen && next.has(thing.dataset.pick));
      if (thing.dataset.pick) thing.setAttribute("aria-pressed", chosen);
    }
    if (picked.length && !near.length) near = this.#moves.begun(this.#picks);
    if (picked.length && !near.length) near = this.#moves.using(this.#picks);
    this.#preview(null);
    const button = (move) => {
      const className = near.includes(move) ? "near" : "";
      const onclick = () => this.#submit(move);
      const onfocus = () => this.#held.isPlacedBy(move) && this.#held.showOn(this.#thingsOf(move));
      const onblur = () => this.#preview(null);
      const events = { onclick, onfocus, onblur, onpointerenter: onfocus, onpointerleave: onblur };
      const { notation: value, label } = move;
      return make("button", { type: "button", value, title: value, className, ...events }, label);
    };
    $("choices").replaceChildren(...[...new Set([...near, ...this.#moves.buttons()])].map(button));
    $("choices").scrollTop = 0;
    countHidden();
  }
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
  $("picture").innerHTML = markup;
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
