// Who sits where in the game in progress, and under what name.

import { $, fill, make } from "../assets/table/dom.js";
import { HUMAN } from "../assets/table/form.js";

/** The box for a seat's name, whose id begins with `prefix`. */
export function nameBox(prefix, seat, called) {
  const about = { placeholder: `Seat ${seat}`, ariaLabel: `A name for seat ${seat}` };
  return make("input", { id: `${prefix}name-${seat}`, value: called, ...about });
}

function seatRow(seat, players, chosen, called) {
  const player = make("select", { id: `table-seat-${seat}`, ariaLabel: `Who plays seat ${seat}` });
  fill(player, players, chosen);
  const name = nameBox("table-", seat, called);
  return { element: make("div", { className: "seat" }, name, player), name, player };
}

/** Put the question about a table. `sit` is given the answer, as `{seats, names}`. */
export function askSeats({ seats, names, bots }, sit) {
  const rows = seats.map((who, seat) => seatRow(seat, [HUMAN, ...bots], who, names[seat]));
  $("sitters").replaceChildren(...rows.map(({ element }) => element));
  $("seating").hidden = false;
  $("seating").onsubmit = (event) => {
    event.preventDefault();
    sit({ seats: rows.map(({ player }) => player.value), names: rows.map(({ name }) => name.value) });
  };
}
