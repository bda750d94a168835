// What stands above the board: sitting down before the game, and the rematch and review after it.

import { $, make } from "../table/dom.js";
import { copy } from "./copy.js";
import { carryToken, usualName } from "./line.js";

export class Panels {
  #room = null;
  #isUnsent = false; // whether the comment has been typed in since it was sent

  constructor(line) {
    const attempt = (report, work) => async (event) => {
      event.preventDefault();
      $(report).textContent = "";
      await work().catch((error) => ($(report).textContent = error.rule === "seated" ? "" : error.message));
    };
    $("my-name").value = usualName() ?? "";
    $("sitting").onsubmit = attempt("lobby-message", async () => {
      const seat = $("my-seat").value === "" ? null : Number($("my-seat").value);
      await line.ask({ do: "sit", name: $("my-name").value, seat });
      if (line.isFirst) usualName($("my-name").value);
    });
    $("stand").onclick = attempt("lobby-message", () => line.ask({ do: "stand" }));
    $("invite").onclick = () => copy(location.origin + location.pathname, $("invite"));
    $("another").onclick = () => {
      $("my-name").value = "";
      line.forget();
    };
    $("replay").href = `${line.id}/replay`;
    $("record").href = `${line.id}/record`;
    const rate = async () => {
      const rating = Number($("stars").querySelector(":checked")?.value) || null;
      const comment = $("comment").value;
      await line.ask({ do: "rate", rating, comment });
      this.#isUnsent = comment !== $("comment").value;
      $("thanks").textContent = "Thank you. The host has it.";
    };
    $("rematch").onclick = attempt("thanks", async () => {
      if (this.#isUnsent) await rate();
      const { rematch: id } = this.#room.you === null ? this.#room : await line.ask({ do: "rematch" });
      if (line.token) carryToken(id, line.token, line.isFirst);
      location.assign(id);
    });
    $("stars").append(...[1, 2, 3, 4, 5].map(star));
    $("review").onsubmit = $("stars").onchange = attempt("thanks", rate);
    $("comment").oninput = () => {
      this.#isUnsent = true;
      $("thanks").textContent = "";
    };
    $("show-rules").onclick = () => $("rules").showModal();
    $("hide-rules").onclick = () => $("rules").close();
  }

  show(room) {
    const { status, seats, you, rematch } = (this.#room = room);
    const open = [...seats.keys()].filter((seat) => seats[seat].isOpen && !seats[seat].hasLeft);
    const canSit = you === null && open.length > 0 && status !== "over";
    $("lobby").hidden = !canSit && status !== "waiting";
    $("sitting").hidden = !canSit;
    $("seated").hidden = you === null;
    $("another").hidden = $("invite").hidden = !open.length;
    $("lobby-title").textContent = canSit ? "There is a seat for you" : awaited(seats, open);
    const chosen = $("my-seat").value;
    const option = (value, label) => make("option", { value, selected: `${value}` === chosen }, label);
    $("my-seat").replaceChildren(option("", "Any seat"), ...open.map((seat) => option(seat, `Seat ${seat}`)));
    $("my-seat").hidden = open.length < 2;
    $("after").hidden = status !== "over";
    $("review").hidden = you === null;
    $("rematch").hidden = you === null && !rematch;
    $("rematch").textContent = !rematch ? "Rematch" : you === null ? "Watch the rematch" : "Join the rematch";
  }

  showRules(parts) {
    const part = ({ name, paragraphs }) => [make("h2", {}, name), ...paragraphs.map((text) => make("p", {}, text))];
    $("summary").replaceChildren(...parts.flatMap(part));
    $("tagline").textContent = (parts.find(({ name }) => name !== "match") ?? parts[0]).paragraphs[0] ?? "";
    $("show-rules").disabled = false;
  }

  /** What this seat has sent before, unless something else is being written. */
  showReview({ rating, comment }) {
    if (rating) $(`stars-${rating}`).checked = true;
    if (!this.#isUnsent) $("comment").value = comment;
  }
}

function star(value) {
  const input = make("input", { id: `stars-${value}`, type: "radio", name: "rating", value, ariaLabel: `${value} of 5` });
  return make("label", {}, input, make("span", { ariaHidden: true }, "★"));
}

function awaited(seats, open) {
  const expected = seats.filter(({ isExpected }) => isExpected).map(({ name }) => name);
  const others = open.length ? [`${open.length} more player${open.length > 1 ? "s" : ""}`] : [];
  return `Waiting for ${new Intl.ListFormat("en-GB").format([...expected, ...others])}`;
}
