// Who is to do what, and the buttons that go with it.

import { $ } from "../assets/table/dom.js";
import { HUMAN } from "../assets/table/form.js";
import { whatIsAsked } from "../assets/table/story.js";

export function isBotToMove(table) {
  return table !== null && table.toMove !== null && table.seats[table.toMove] !== HUMAN;
}

export function showSteps({ step, steps, outcome }) {
  $("steps").hidden = !outcome;
  $("step").max = steps;
  if (!outcome || document.activeElement !== $("step")) $("step").value = step;
}

export function showStatus({ table, saved }) {
  const idle = $("app").ariaBusy === "false";
  const isBot = isBotToMove(table);
  $("status").textContent = table ? sentence(table, idle) : "";
  $("resume").hidden = !idle || (table !== null && !isBot);
  $("sit").disabled = !table;
  $("uncover").hidden = !table?.isCovered || isBot || Boolean(table.outcome);
  $("hint").disabled = !table?.moves.length;
  $("undo").disabled = !table?.canUndo;
  $("stop").disabled = $("halt").disabled = idle;
  $("download").disabled = !saved;
}

function sentence(table, idle) {
  const { toMove, seats, names, outcome, step, steps, isCovered } = table;
  const mover = names[toMove]?.trim() || `Seat ${toMove}`;
  if (outcome) return step < steps ? `After ${step} of ${steps} actions.` : outcome;
  if (isBotToMove(table)) return `${mover} (${seats[toMove]}) is ${idle ? "paused." : "thinking…"}`;
  if (isCovered) return `Pass the screen to ${mover}. Everyone else, look away.`;
  return whatIsAsked() || `${mover} to move.`;
}

export function showProgress(share) {
  $("loading").hidden = share === null;
  $("progress").value = share ?? 1;
  $("stage").textContent = share < 1 ? "Downloading Python…" : "Starting Python…";
}
