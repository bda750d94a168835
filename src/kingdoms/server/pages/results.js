// One ruleset's finished games: people's figures beside the bots', ratings and comments.

import { make } from "../table/dom.js";

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const faint = (text) => make("p", { className: "faint" }, text);
const stars = (rating) => make("span", { className: "stars", role: "img", ariaLabel: `${rating} of 5` }, "★".repeat(rating));
const list = (lines) => make("ul", {}, ...lines.map((line) => make("li", {}, line)));

/** `test` starts its play-test. */
export function group(results, test) {
  const { title, against, isCurrent, tables, uncounted, latest } = results;
  const notes = [
    `${count(tables, "table")}, the latest on ${new Date(latest * 1000).toLocaleDateString([], { dateStyle: "medium" })}.`,
    against && `The rule is held against ${against}.`,
    uncounted && `The figures leave out ${count(uncounted, "table")} that someone left, or that could not be counted.`,
  ];
  return make(
    "article",
    { className: "group panel" },
    make("h3", {}, title, isCurrent ? "" : " (an earlier version of the rules)"),
    faint(notes.filter(Boolean).join(" ")),
    make("div", { className: "halves" }, figures(results), make("div", {}, ...opinions(results), ...verdict(results, test))),
  );
}

function figures({ columns, rows }) {
  const cell = (tag, properties, text, small) => make(tag, properties, text ?? "–", make("small", {}, small ?? ""));
  const head = columns.map(({ title, games }) => cell("th", { scope: "col" }, title, count(games, "game")));
  const row = ({ label, cells }) => make("tr", {}, make("th", { scope: "row" }, label), ...cells.map((c) => cell("td", {}, ...c)));
  const table = make("table", {}, make("tr", {}, make("td"), ...head), ...rows.map(row));
  return make("div", { className: "figures" }, table, faint("Beneath each figure is its 95% interval."));
}

function opinions({ ratings, comments }) {
  const given = ratings.reduce((a, b) => a + b);
  const mean = ratings.reduce((sum, number, n) => sum + number * (n + 1), 0) / given;
  const bar = (value, n) => make("li", {}, stars(n + 1), make("meter", { max: given, value }), `${value}`);
  const comment = ({ name, rating, comment }) =>
    make("blockquote", {}, make("p", {}, comment), make("footer", {}, `${name} `, rating ? stars(rating) : ""));
  return [
    make("h4", {}, given ? `Rated ${mean.toFixed(1)} of 5, from ${count(given, "rating")}` : "No ratings yet"),
    given ? make("ul", { className: "ratings" }, ...ratings.map(bar).reverse()) : "",
    make("div", { className: "comments" }, ...comments.map(comment)),
  ];
}

function verdict({ key, playtest, canTest, isTesting, failure }, onclick) {
  const label = isTesting ? "The bots are playing…" : playtest ? "Play-test again" : "Play-test with bots";
  const button = canTest ? make("button", { type: "button", disabled: isTesting, onclick }, label) : "";
  const answers = Object.entries(playtest?.answers ?? {}).flatMap(([question, lines]) => [make("h4", {}, question), list(lines)]);
  const said = playtest && [
    list([...playtest.verdict, ...playtest.warnings]),
    make("details", { id: `answers-${key}` }, make("summary", {}, "All its answers"), ...answers),
    faint(`In the figures, ${playtest.bot} played every seat.`),
  ];
  return [make("h4", {}, "The bots’ play-test"), ...(said || []), make("p", { className: "note" }, failure ?? ""), button];
}
