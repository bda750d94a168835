// The choice of game, variants, options and seats, drawn from the library's catalogue.

import { $, fill, make } from "./dom.js";
import { HUMAN, seatRow } from "./seats.js";

export class Form {
  #catalogue = [];
  #own = []; // the names that the editor declares, in its order
  #fresh = []; // those that it did not declare before
  #game = "kingdomino";
  #variants = [];
  #options = {};
  #seats = [HUMAN, "strong"];
  #names = [];

  constructor() {
    $("game").onchange = () => this.choose({ game: $("game").value, variants: [], options: {} });
    $("players").onchange = () => {
      this.#seats = Array.from({ length: $("players").value }, (_, seat) => this.#seats[seat]);
      this.#draw();
    };
  }

  get names() {
    return this.#seats.map((_, seat) => this.#names[seat] ?? "");
  }

  /** Whether the editor declares rules, of which none is chosen. */
  get lacksOwn() {
    const chosen = [this.#game, ...this.#variants];
    return this.#own.length > 0 && !this.#own.some((name) => chosen.includes(name));
  }

  /** What `Host.start` takes, but for the names, which stay out of links. The editor's rules lie on top. */
  get request() {
    const offered = this.#offeredOptions();
    const options = Object.entries(this.#options).filter(([name]) => offered.has(name));
    const height = (name) => this.#own.indexOf(name);
    return {
      rules: [this.#game, ...this.#variants.toSorted((a, b) => height(a) - height(b))].join("+"),
      options: Object.fromEntries(options),
      seats: this.#seats,
      seed: $("seed").value === "" ? null : Number($("seed").value),
    };
  }

  offer(catalogue, own) {
    this.#fresh = own.filter((name) => !this.#own.includes(name));
    [this.#catalogue, this.#own] = [catalogue, own];
    $("setup").hidden = false;
    if (!this.#entry(this.#game)) this.#game = catalogue[0].game;
    this.#variants = this.#variants.filter((name) => this.#entry(name)?.game === this.#game);
    this.#draw();
  }

  choose({ game, variants, options }, seats = this.#seats) {
    [this.#game, this.#variants, this.#options, this.#seats] = [game, variants, { ...options }, seats];
    this.#draw();
  }

  /** Show the choices of a game that is being played. */
  match(table) {
    this.choose(table.rules);
    this.seat(table);
  }

  seat({ seats, names }) {
    [this.#seats, this.#names] = [seats, [...names]];
    this.#draw();
  }

  offers(rules) {
    return rules.split("+").every((name) => this.#entry(name));
  }

  /** Take the choices in a link, which has them as `request` gives them. */
  follow({ rules, options = {}, seats = [], seed = null }) {
    const names = rules.split("+").filter((name) => this.#entry(name));
    const game = this.#entry(names[0])?.game ?? this.#game;
    const variants = names.filter((name) => name !== game);
    this.choose({ game, variants, options }, seats.length ? seats : this.#seats);
    $("seed").value = seed ?? "";
  }

  /** Tick the editor's rules, beside those ticked for their game. Of several, one may stay unticked. */
  include() {
    const entries = (this.lacksOwn ? this.#own : this.#fresh).map((name) => this.#entry(name)).filter(Boolean);
    if (!entries.length) return;
    const { game } = entries.at(-1);
    const added = entries.filter((e) => e.game === game && e.name !== game);
    const same = game === this.#game;
    // A value left over from other rules would silently undo what a new variant sets.
    const isNew = ({ name }) => !this.#variants.includes(name);
    for (const { name } of added.filter(isNew).flatMap((e) => e.options)) delete this.#options[name];
    const variants = [...new Set([...(same ? this.#variants : []), ...added.map((e) => e.name)])];
    this.choose({ game, variants, options: same ? this.#options : {} });
  }

  #entry(name) {
    return this.#catalogue.find((entry) => entry.name === name);
  }

  #parts() {
    return [this.#game, ...this.#variants].map((name) => this.#entry(name)).filter(Boolean);
  }

  #offeredOptions() {
    const brought = this.#parts().flatMap(({ parts }) => parts);
    const entries = [...new Set(brought)].map((name) => this.#entry(name)).filter(Boolean);
    return new Map(entries.flatMap(({ options }) => options.map((o) => [o.name, o])));
  }

  #draw() {
    const focused = document.activeElement.id;
    const games = this.#catalogue.filter(({ name, game }) => name === game);
    const variants = this.#catalogue.filter((e) => e.game === this.#game && e.name !== e.game);
    fill($("game"), games.map(({ name }) => name), this.#game);
    $("variants").replaceChildren(...variants.map((entry) => this.#variant(entry)));
    this.#drawSeats();
    $("options").replaceChildren(...[...this.#offeredOptions().values()].map((o) => this.#option(o)));
    if (focused) $(focused)?.focus({ preventScroll: true });
  }

  #variant({ name, summary, options }) {
    const onchange = ({ target }) => {
      const others = this.#variants.filter((other) => other !== name);
      this.#variants = target.checked ? [...others, name] : others;
      // A value left over from other rules would silently undo what this variant sets.
      for (const option of options) delete this.#options[option.name];
      this.#draw();
    };
    const checked = this.#variants.includes(name);
    const box = make("input", { id: `variant-${name}`, type: "checkbox", checked, onchange });
    return make("label", { className: "tick" }, box, make("span", {}, name, make("small", {}, summary)));
  }

  #option({ name, about, default: otherwise, byPlayers }) {
    const usual = byPlayers[this.#seats.length] ?? otherwise;
    const value = this.#options[name] ?? usual;
    const type = { boolean: "checkbox", number: "number" }[typeof usual] ?? "text";
    const input = make("input", { id: `option-${name}`, type, step: "any" });
    input[type === "checkbox" ? "checked" : "value"] = value ?? "";
    input.onchange = () => {
      const typed = typeof usual === "string" ? input.value : scalar(input.value);
      if (type === "checkbox") this.#options[name] = input.checked;
      else if (input.value === "") delete this.#options[name];
      else this.#options[name] = typed;
    };
    return make("label", {}, make("span", {}, name, make("small", {}, about)), input);
  }

  #drawSeats() {
    const parts = this.#parts();
    // A variant may take counts away or add them. The library has the last word on a mix.
    const [{ players: usual }] = parts;
    const counts = [...new Set(parts.flatMap(({ players }) => players))]
      .filter((count) => !usual.includes(count) || parts.every((e) => e.players.includes(count)))
      .sort((a, b) => a - b);
    const length = counts.includes(this.#seats.length) ? this.#seats.length : (counts[0] ?? 2);
    const names = [HUMAN, ...new Set(parts.flatMap(({ bots }) => bots))];
    const standIn = names.includes("strong") ? "strong" : "mcts";
    this.#seats = Array.from({ length }, (_, seat) =>
      names.includes(this.#seats[seat]) ? this.#seats[seat] : standIn,
    );
    fill($("players"), counts.length ? counts : [length], length);
    const row = (who, seat) => {
      const { element, name, player } = seatRow("", seat, names, who, this.names[seat]);
      player.onchange = () => (this.#seats = this.#seats.with(seat, player.value));
      name.oninput = () => (this.#names[seat] = name.value);
      return element;
    };
    $("seats").replaceChildren(...this.#seats.map(row));
  }
}

function scalar(text) {
  try {
    return JSON.parse(text.toLowerCase());
  } catch {
    return text;
  }
}
