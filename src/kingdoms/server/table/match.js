// A match's score sheet, and the end of each game, which the next deal would sweep away unseen.

import { $, make, setPicture } from "./dom.js";

const MOST_COLUMNS = 5;

let last = null; // how the latest game ended

export function showMatch({ standings, ended, news, isMore }) {
  const isNew = ended && (ended.game !== last?.game || ended.number !== last.number);
  last = ended ?? (isMore ? last : null);
  $("standings").hidden = !standings;
  if (!last) $("ended").close();
  if (!standings) return;
  const open = () => tell(last, standings);
  const again = make("button", { id: "last-game", type: "button", onclick: open }, `How game ${last?.game} ended`);
  $("standings").replaceChildren(make("p", {}, `${standings.about}. `, last ? again : ""), sheet(standings));
  if (isNew && ended.number >= news) open();
}

function sheet({ by, rows }) {
  const games = [...rows[0].scores.keys()].slice(-MOST_COLUMNS);
  if (!games.length) return "";
  const line = (...cells) => make("tr", {}, ...cells);
  const titles = ["Game", ...games.map((game) => `${game + 1}`), by].map((text) => make("th", { scope: "col" }, text));
  const row = ({ name, scores, won, count }) => {
    const cells = games.map((game) => make("td", won[game] ? { className: "won", title: "Won" } : {}, scores[game]));
    return line(make("th", { scope: "row" }, name), ...cells, make("td", {}, count));
  };
  return make("table", { className: "sheet" }, line(...titles), ...rows.map(row));
}

function tell({ game, outcome, svg, isFinal }, standings) {
  const picture = make("div", { className: "last" });
  setPicture(picture, svg);
  // The second half of the double click that ended the game must not put this away.
  const onclick = ({ detail }) => detail < 2 && $("ended").close();
  const goOn = make("button", { type: "button", className: "primary", onclick }, `On to game ${game + 1}`);
  const words = make("div", {}, make("strong", { id: "ended-title" }, `Game ${game} is over`), make("p", {}, outcome));
  const caption = isFinal ? "" : make("p", {}, "The table before the last move:");
  $("ended").replaceChildren(make("header", {}, words, sheet(standings), goOn), caption, picture);
  if (!$("ended").open) $("ended").showModal();
}
