// What is said of the game in words: what is asked, what has happened, and how a match stands.

import { $, make } from "./dom.js";
import { showMatch } from "./match.js";

const MOST_EVENTS = 200;

let onTheSheet = ""; // what the picture's title says of a match

const toLatest = () => ($("events").scrollTop = $("events").scrollHeight);
new ResizeObserver(toLatest).observe($("events"));

/** Tell a table's events. If it `isMore`, they follow those that have been told. */
export function showStory(table) {
  const { title, events, news, isMore } = table;
  const told = events.map(({ number, text }) => make("li", { value: number }, text));
  const lines = [...(isMore ? $("events").children : []), ...told].slice(-MOST_EVENTS);
  for (const line of lines) line.className = line.value >= news ? "new" : "";
  // A screen reader reads out what is added, so the earlier lines stay where they are.
  for (const line of [...$("events").children]) if (!lines.includes(line)) line.remove();
  $("events").append(...told);
  $("title").textContent = title;
  $("table").hidden = $("events").hidden = false;
  toLatest();
  onTheSheet = table.standings ? `${table.standings.brief} ` : "";
  showMatch(table);
}

/** The game's own words for what is at stake and what is asked, from the picture's title. */
export function whatIsAsked() {
  return $("picture").dataset.about.replace(/^\S+\. /, "").replace(onTheSheet, "");
}
