// The choice of game, variants, options and seats, drawn from the library's catalogue.

import { $, fill, make } from "./dom.js";

export const HUMAN = "human";

export class Form {
  #catalogue = [];
  game = "kingdomino";
  variants = [];
  options = {};
  seats = [HUMAN, "strong"];

  constructor() {
    $("game").onchange = () => this.choose({ game: $("game").value, variants: [], options: {} });
    $("players").onchange = () => {
      this.seats = Array.from({ length: $("players").value }, (_, seat) => this.seats[seat]);
      this.draw();
    };
  }

  /** The rules, the options that they take, and who plays in each seat. */
  get request() {
    const offered = this.#offeredOptions();
    const options = Object.entries(this.options).filter(([name]) => offered.has(name));
    return { rules: [this.game, ...this.variants].join("+"), options: Object.fromEntries(options), seats: this.seats };
  }

  offer(catalogue) {
    this.#catalogue = catalogue;
    $("setup").hidden = false;
    if (!this.entry(this.game)) this.game = catalogue[0].game;
    this.variants = this.variants.filter((name) => this.entry(name)?.game === this.game);
    this.draw();
  }

  choose({ game, variants, options }, seats = this.seats) {
    [this.game, this.variants, this.options, this.seats] = [game, variants, { ...options }, seats];
    this.draw();
  }

  /** Every game has a `match`, so the chosen game's entry comes first. */
  entry(name) {
    const named = this.#catalogue.filter((entry) => entry.name === name);
    return named.find(({ game }) => game === this.game) ?? named[0];
  }

  #parts() {
    return [this.game, ...this.variants].map((name) => this.entry(name)).filter(Boolean);
  }

  #offeredOptions() {
    const brought = this.#parts().flatMap(({ parts }) => parts);
    const entries = [...new Set(brought)].map((name) => this.entry(name)).filter(Boolean);
    return new Map(entries.flatMap(({ options }) => options.map((o) => [o.name, o])));
  }

  draw() {
    const focused = document.activeElement.id;
    const games = this.#catalogue.filter(({ name, game }) => name === game);
    const variants = this.#catalogue.filter((e) => e.game === this.game && e.name !== e.game);
    fill($("game"), games.map(({ name }) => name), this.game);
    $("variants").replaceChildren(...variants.map((entry) => this.#variant(entry)));
    this.#drawSeats();
    // A match's options say how long the evening is, so they stand in plain sight.
    const options = Object.groupBy(this.#offeredOptions().values(), ({ name }) => name.startsWith("match_"));
    $("terms").replaceChildren(...(options.true ?? []).map((option) => this.#option(option)));
    $("options").replaceChildren(...(options.false ?? []).map((option) => this.#option(option)));
    if (focused) $(focused)?.focus({ preventScroll: true });
  }

  #variant({ name, summary, options }) {
    const onchange = ({ target }) => {
      const others = this.variants.filter((other) => other !== name);
      this.variants = target.checked ? [...others, name] : others;
      // A value left over from other rules would silently undo what this variant sets.
      for (const option of options) delete this.options[option.name];
      this.draw();
    };
    const checked = this.variants.includes(name);
    const box = make("input", { id: `variant-${name}`, type: "checkbox", checked, onchange });
    return make("label", { className: "tick" }, box, make("span", {}, name, make("small", {}, summary)));
  }

  #option({ name, about, default: otherwise, byPlayers, between, choices }) {
    const usual = byPlayers[this.seats.length] ?? otherwise;
    const value = this.options[name] ?? usual;
    const type = { boolean: "checkbox", number: "number" }[typeof (usual ?? between?.[0])] ?? "text";
    const input = make(choices.length ? "select" : "input", { id: `option-${name}` });
    if (choices.length) fill(input, usual === null ? ["", ...choices] : choices);
    else Object.assign(input, { type, step: "any" });
    input[type === "checkbox" ? "checked" : "value"] = value ?? "";
    input.onchange = () => {
      const typed = typeof usual === "string" ? input.value : scalar(input.value);
      if (type === "checkbox") this.options[name] = input.checked;
      else if (input.value === "") delete this.options[name];
      else this.options[name] = typed;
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
    const length = counts.includes(this.seats.length) ? this.seats.length : (counts[0] ?? 2);
    const names = [HUMAN, ...new Set(parts.flatMap(({ bots }) => bots))];
    const standIn = names.includes("strong") ? "strong" : "mcts";
    this.seats = Array.from({ length }, (_, seat) =>
      names.includes(this.seats[seat]) ? this.seats[seat] : standIn,
    );
    fill($("players"), counts.length ? counts : [length], length);
    const row = (who, seat) => {
      const player = make("select", { id: `seat-${seat}`, ariaLabel: `Who plays seat ${seat}` });
      fill(player, names, who);
      player.onchange = () => (this.seats = this.seats.with(seat, player.value));
      return make("div", { className: "seat" }, this.seatName(seat), player);
    };
    $("seats").replaceChildren(...this.seats.map(row));
  }

  /** What stands before the choice of a seat's player. */
  seatName(seat) {
    return make("span", {}, `Seat ${seat}`);
  }
}

function scalar(text) {
  try {
    return JSON.parse(text.toLowerCase());
  } catch {
    return text;
  }
}
