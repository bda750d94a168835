// All that is said about the game in words: who is to do what, what has happened, and the buttons
// that go with it.

import { $, make } from "./dom.js";
import { HUMAN } from "./seats.js";

const toLatest = () => ($("events").scrollTop = $("events").scrollHeight);
new ResizeObserver(toLatest).observe($("events"));

export function isBotToMove(table) {
  return table !== null && table.toMove !== null && table.seats[table.toMove] !== HUMAN;
}

export function showStory({ rules, events, step, steps, outcome }) {
  const options = Object.entries(rules.options).map(([name, value]) => `, ${name}=${value}`);
  $("title").textContent = [rules.game, ...rules.variants].join(" + ") + options.join("");
  $("events").replaceChildren(
    ...events.map(({ text, isNew }) => make("li", { className: isNew ? "new" : "" }, text)),
  );
  $("table").hidden = $("events").hidden = false;
  toLatest();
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
  // The picture's title has the game's own words for what is at stake and what is asked.
  const said = $("picture").dataset.about.replace(/^\S+\. /, "");
  return said || `${mover} to move.`;
}

export function showProgress(share) {
  $("loading").hidden = share === null;
  $("progress").value = share ?? 1;
  $("stage").textContent = share < 1 ? "Downloading Python…" : "Starting Python…";
}
