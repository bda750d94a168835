// The game in this tab, and the Python that plays it. Python may be ended at any moment, so the
// game is kept here, and is replaced only when Python has shown another.

import { keepGame, read, write } from "./kept.js";

export class Session {
  /** The game as Python last showed it, or `null` until it has. */
  table = null;
  /** All that it takes to rebuild the game: its record, seats and code, and what it waits for. */
  saved = read("sessionStorage", "table");
  #source = this.saved?.source ?? ""; // the editor's text as it last ran
  #has = {}; // what the present worker has been given

  /** `hear` is given each of Python's replies. */
  constructor(python, hear) {
    Object.assign(this, { python, hear });
    if (!this.saved?.began) this.note({ began: Date.now(), isWanted: true });
  }

  async ask(request, file) {
    const reply = await this.python.ask(request, file);
    if (reply.table) this.#keep(reply.table, request.do === "start" || file !== undefined);
    if (request.do === "run" && !reply.error) this.#source = request.source;
    // The game may be of earlier code than the editor's, and the form offers the editor's rules.
    this.hear(request.source === this.#source ? reply : { ...reply, catalogue: null });
    if (reply.error) throw new Error(reply.error.text);
    return reply;
  }

  /** Run code, by default what ran last, unless this worker has. */
  async define(source = this.#source) {
    if (!this.python.alive || this.#has.source !== source) await this.#give("define", source);
  }

  /** Run the editor's text, and give the names that it declares. */
  async run(source) {
    return (await this.#give("run", source)).defined;
  }

  /** Give a new worker the game that the last one had. */
  async resume() {
    if (!this.saved || (this.python.alive && this.#has.game)) return;
    const { source, record, seats, names } = this.saved;
    try {
      await this.define(source);
      await this.ask({ do: "open", record, seats, names });
    } catch (error) {
      if (!this.python.alive) throw error;
      // If its code is at fault, the form must still offer the library's own rules.
      if (this.#has.source !== source && this.#source === source) await this.define((this.#source = ""));
      throw new Error(`Your game did not open, but you can download its record.\n${error.message}`);
    }
  }

  /** Make an earlier game the one to resume. */
  turnTo(saved) {
    [this.saved, this.table, this.#source, this.#has] = [saved, null, saved.source, {}];
  }

  hasRun(source) {
    return source === this.#source;
  }

  /** Whether another game would take the place of one that someone may want. */
  get isUnderWay() {
    return Boolean(this.saved?.isUnderWay);
  }

  /** Keep facts with the game: its bots are `paused`, its seats `unsettled`, or it `isWanted` later. */
  note(facts) {
    if (!this.saved) return;
    write("sessionStorage", "table", (this.saved = { ...this.saved, ...facts }));
    if (this.saved.isWanted) keepGame(this.saved);
  }

  async #give(verb, source) {
    if (!this.python.alive) this.#has = {};
    const reply = await this.ask({ do: verb, source });
    this.#has.source = source;
    return reply;
  }

  #keep(table, isNew) {
    const { record, seats, names, source, outcome, canUndo } = (this.table = table);
    const rules = [table.rules.game, ...table.rules.variants].join("+");
    this.#has.game = true;
    if (isNew) this.saved = { ...this.saved, began: Date.now() };
    this.note({ record, seats, names, source, rules, isWanted: canUndo, isUnderWay: canUndo && !outcome });
  }
}
