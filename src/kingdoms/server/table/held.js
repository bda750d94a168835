// The piece in the mover's hand, such as a domino, shown where it would go.

import { $ } from "./dom.js";

export class Held {
  #halves;

  constructor() {
    this.#halves = [...$("picture").querySelectorAll("[data-held]")].map((half) => {
      const copy = half.cloneNode(true);
      copy.removeAttribute("data-held");
      copy.removeAttribute("transform");
      return copy;
    });
  }

  /** Whether a move puts it down. */
  isPlacedBy({ verb, slots }) {
    return verb === "place" && slots.length === this.#halves.length;
  }

  /** Show its halves on these things, in order, and nowhere else. */
  showOn(things) {
    for (const ghost of $("picture").querySelectorAll(".ghost")) ghost.remove();
    for (const [index, thing] of things.slice(0, this.#halves.length).entries()) {
      const ghost = this.#halves[index].cloneNode(true);
      ghost.classList.add("ghost");
      thing.querySelector(".pick").before(ghost);
    }
  }

  /** Small pictures of its halves, to stand beside the prompt. */
  icons() {
    return this.#halves.map((half) => {
      const icon = document.createElementNS(half.namespaceURI, "svg");
      icon.setAttribute("viewBox", "0 0 40 40");
      icon.append(half.cloneNode(true));
      return icon;
    });
  }
}
