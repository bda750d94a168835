// The table's form, with what only the Playground has: names, a seed, links and the editor's rules.

import { $ } from "../assets/table/dom.js";
import { Form as Choices } from "../assets/table/form.js";
import { nameBox } from "./seats.js";

export class Form extends Choices {
  #own = []; // the names that the editor declares, in its order
  #fresh = []; // those that it did not declare before
  #names = [];

  get names() {
    return this.seats.map((_, seat) => this.#names[seat] ?? "");
  }

  /** Whether the editor declares rules, of which none is chosen. */
  get lacksOwn() {
    const chosen = [this.game, ...this.variants];
    return this.#own.length > 0 && !this.#own.some((name) => chosen.includes(name));
  }

  /** What `Host.start` takes, but for the names, which stay out of links. The editor's rules lie on top. */
  get request() {
    const height = (name) => this.#own.indexOf(name);
    const rules = [this.game, ...this.variants.toSorted((a, b) => height(a) - height(b))].join("+");
    return { ...super.request, rules, seed: $("seed").value === "" ? null : Number($("seed").value) };
  }

  offer(catalogue, own) {
    this.#fresh = own.filter((name) => !this.#own.includes(name));
    this.#own = own;
    super.offer(catalogue);
  }

  seatName(seat) {
    const name = nameBox("", seat, this.names[seat]);
    name.oninput = () => (this.#names[seat] = name.value);
    return name;
  }

  /** Show the choices of a game that is being played. */
  match(table) {
    this.choose(table.rules);
    this.seat(table);
  }

  seat({ seats, names }) {
    [this.seats, this.#names] = [seats, [...names]];
    this.draw();
  }

  offers(rules) {
    return rules.split("+").every((name) => this.entry(name));
  }

  /** Take the choices in a link, which has them as `request` gives them. */
  follow({ rules, options = {}, seats = [], seed = null }) {
    const names = rules.split("+").filter((name) => this.entry(name));
    const game = this.entry(names[0])?.game ?? this.game;
    const variants = names.filter((name) => name !== game);
    this.choose({ game, variants, options }, seats.length ? seats : this.seats);
    $("seed").value = seed ?? "";
  }

  /** Tick the editor's rules, beside those ticked for their game. Of several, one may stay unticked. */
  include() {
    const entries = (this.lacksOwn ? this.#own : this.#fresh).map((name) => this.entry(name)).filter(Boolean);
    if (!entries.length) return;
    const { game } = entries.at(-1);
    const added = entries.filter((e) => e.game === game && e.name !== game);
    const same = game === this.game;
    // A value left over from other rules would silently undo what a new variant sets.
    const isNew = ({ name }) => !this.variants.includes(name);
    for (const { name } of added.filter(isNew).flatMap((e) => e.options)) delete this.options[name];
    const variants = [...new Set([...(same ? this.variants : []), ...added.map((e) => e.name)])];
    this.choose({ game, variants, options: same ? this.options : {} });
  }
}
