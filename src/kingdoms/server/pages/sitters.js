// Who is at the table and whose turn it is: in the header, above the board and in the tab's title.

import { $, make } from "../table/dom.js";
import { whatIsAsked } from "../table/story.js";

const HURRY = 10; // seconds
const and = (names) => new Intl.ListFormat("en-GB").format(names);

let deadlines = [];
let mine = null;

setInterval(showClocks, 500);

export function windClocks({ seats, you }) {
  mine = you;
  deadlines = seats.map(({ secondsLeft }) => (secondsLeft === null ? null : performance.now() + secondsLeft * 1000));
}

export function showSitters(room, position) {
  const waiting = room.status === "playing" ? (position?.waiting ?? []) : [];
  $("name").textContent = room.title;
  $("sitters").replaceChildren(...room.seats.map((seat, n) => chip(seat, n === room.you, waiting.includes(n))));
  $("watching").textContent = room.spectators ? `${room.spectators} watching${room.you === null ? ", with you" : ""}` : "";
  showClocks();
  const isMine = waiting.includes(room.you);
  $("app").classList.toggle("mine", isMine);
  $("status").textContent = sentence(room, position, waiting);
  document.title = `${headline(room, waiting)} · ${room.title}`;
}

function chip({ name, bot, isOpen, isHere, isAway, hasLeft }, isYours, isToMove) {
  const [className, state] = hasLeft ? ["gone", "left"]
    : isAway ? ["bot", "a bot plays"]
    : bot ? ["bot", ""]
    : isOpen ? ["gone", ""]
    : isHere ? ["here", isYours ? "you" : ""]
    : ["gone", "not here"];
  const parts = [make("span", {}, name || "Open seat"), state && make("small", {}, state), make("time")];
  return make("li", { className, ariaCurrent: isToMove }, ...parts);
}

function showClocks() {
  // On a phone the header scrolls away, so one's own clock also stands beside the prompt.
  for (const [seat, clock] of [...$("sitters").querySelectorAll("time").entries(), [mine, $("my-clock")]]) {
    const left = deadlines[seat] ? Math.max(0, Math.ceil((deadlines[seat] - performance.now()) / 1000)) : null;
    clock.textContent = left === null ? "" : `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
    clock.classList.toggle("hurry", left !== null && left <= HURRY);
  }
}

function namesOf({ seats }, waiting) {
  return and(waiting.map((seat) => seats[seat].name || `Seat ${seat}`));
}

function headline(room, waiting) {
  if (room.status === "over") return "Game over";
  if (room.status === "waiting") return "Waiting for players";
  if (waiting.includes(room.you)) return "● Your turn";
  return waiting.length ? `${namesOf(room, waiting)}’s turn` : "Stopped";
}

function sentence(room, position, waiting) {
  if (room.status === "over") return room.outcome;
  if (room.status === "waiting") return "The game begins when every seat is taken.";
  if (!position) return "";
  const asked = whatIsAsked() || `${namesOf(room, waiting)} to move.`;
  if (room.seats[room.you]?.isAway) return `Your time ran out, so a bot is playing for you. ${asked}`;
  return waiting.includes(room.you) ? `Your turn. ${asked}` : asked;
}
