// Joins the table to the server.

import { Board } from "../table/board.js";
import { $ } from "../table/dom.js";
import { showStory } from "../table/story.js";
import { Line } from "./line.js";
import { Panels } from "./panels.js";
import { showSitters, windClocks } from "./sitters.js";

let room = null;
let position = null;
let tasks = Promise.resolve();
let unfinished = 0;

const line = new Line(hear);
const panels = new Panels(line);
const board = new Board(task, play, ({ words }) => line.ask({ do: "pick", words }));

/** Do one thing at a time, unless the choice that it was meant for has passed by then. */
function task(work) {
  const meant = position?.choice;
  $("app").ariaBusy = ++unfinished > 0;
  tasks = tasks
    .then(() => {
      $("message").textContent = "";
      return meant === position?.choice && work();
    })
    .catch(({ rule, message }) => rule === "stale" || $("message").append(message))
    .finally(() => ($("app").ariaBusy = --unfinished > 0));
}

async function play(move) {
  await line.ask({ do: "play", move, step: position.step });
  $("notation").value = "";
}

function hear(message) {
  if (message.type === "closed") return notify(message.text, message.rule === "lost" ? null : "Connect again");
  if (message.type === "review") return panels.showReview(message);
  if (message.type === "position") return showPosition(message);
  if (message.type === "room") showRoom(message);
}

function showPosition(next) {
  const isSameChoice = position?.choice === next.choice;
  position = next;
  $("board").classList.add("dealt");
  if (next.rules) panels.showRules(next.rules);
  if (!isSameChoice) $("message").textContent = "";
  board.show(next, isSameChoice);
  showStory(next);
  if (room) showSitters(room, position);
  // The room, which may come next, decides what stands above the board.
  if (next.moves.length && !isSameChoice) requestAnimationFrame(() => board.present());
}

function showRoom(next) {
  if (room && room.status !== "over" && next.status === "over") scrollTo(0, 0);
  const { you, seats, status, trouble } = (room = next);
  const isPlaying = you !== null && status === "playing" && !seats[you].hasLeft;
  notify(trouble?.text, "Try again");
  panels.show(room);
  windClocks(room);
  showSitters(room, position);
  $("leave").hidden = $("typed").hidden = !isPlaying || !position;
  $("away").hidden = !isPlaying || !seats[you].isAway;
  $("app").ariaBusy = unfinished > 0;
}

function notify(text, action) {
  $("notice").hidden = !text;
  $("notice-text").textContent = text ?? "";
  $("notice-act").hidden = !action;
  $("notice-act").textContent = action;
}

const tell = (request) => line.ask(request).catch(({ message }) => ($("message").textContent = message));
$("notice-act").onclick = () => line.connect();
$("return").onclick = () => tell({ do: "return" });
$("leave").onclick = () => confirm("Leave for good? You will rank last.") && tell({ do: "leave" });
