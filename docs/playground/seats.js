// Who sits where: the rows of the form, and the same question about the game in progress.

import { $, fill, make } from "./dom.js";

export const HUMAN = "human";

/** A seat's name, and the choice of who plays it. Their ids begin with `prefix`. */
export function seatRow(prefix, seat, players, chosen, called) {
  const player = make("select", { id: `${prefix}seat-${seat}`, ariaLabel: `Who plays seat ${seat}` });
  fill(player, players, chosen);
  const about = { placeholder: `Seat ${seat}`, ariaLabel: `A name for seat ${seat}` };
  const name = make("input", { id: `${prefix}name-${seat}`, value: called, ...about });
  return { element: make("div", { className: "seat" }, name, player), name, player };
}

/** Put the question about a table. `sit` is given the answer, as `{seats, names}`. */
export function askSeats({ seats, names, bots }, sit) {
  const rows = seats.map((who, seat) => seatRow("table-", seat, [HUMAN, ...bots], who, names[seat]));
  $("sitters").replaceChildren(...rows.map(({ element }) => element));
  $("seating").hidden = false;
  $("seating").onsubmit = (event) => {
    event.preventDefault();
    sit({ seats: rows.map(({ player }) => player.value), names: rows.map(({ name }) => name.value) });
  };
}
