// The host's page: setting a table, looking after the others, and what came of them.

import { $, download, fill, make } from "../table/dom.js";
import { Form, HUMAN } from "../table/form.js";
import { copy } from "./copy.js";
import { group } from "./results.js";

const KEY = `kingdoms host ${location.pathname}`;
const BEAT = 2000; // milliseconds
const LOOPBACK = /^(localhost|127\..*|\[::1\])$/;
const STATES = { waiting: "Waiting for players", playing: "Under way" };

const form = new Form();
const tested = new Set(); // the groups whose play-tests this page has begun
let [key, listed, news, invited, bots] = [null, null, null, null, () => []];

/** The key comes after the #, which no server is sent, and leaves the address bar at once. */
function takeKey() {
  const given = location.hash.match(/^#key=(.+)/)?.[1];
  if (given) history.replaceState(null, "", location.pathname);
  key = given ? decodeURIComponent(given) : key;
  try {
    if (given) localStorage.setItem(KEY, key);
    key = localStorage.getItem(KEY);
  } catch {} // then the key lasts until a reload
}

async function ask(path, method = "GET", body = undefined) {
  const headers = { Authorization: `Bearer ${key}` };
  const reply = await fetch(`host/${path}`, { method, headers, body: JSON.stringify(body) }).catch(() => null);
  const answer = await reply?.json().catch(() => null);
  if (reply?.ok) return answer;
  throw Object.assign(new Error(answer?.text ?? "The server does not answer."), { rule: answer?.rule });
}

/** A handler that shows its refusal, and then the tables as they are. */
function act(work, report = "complaint") {
  return async (event) => {
    event?.preventDefault();
    $(report).textContent = "";
    await work(event).catch(({ message }) => ($(report).textContent = message));
    await refresh();
  };
}

async function refresh() {
  try {
    takeKey();
    if (!key) throw new Error("This page is the host’s. Open the link that the server printed when it started. To play, ask the host for a table’s link.");
    if ($("hosting").hidden) offer(await ask("choices"));
    const answer = await ask("tables");
    showTables(answer.tables);
    if (answer.news !== news) await showResults((news = answer.news));
    $("locked").hidden = true;
  } catch ({ rule, message }) {
    news = null;
    $("locked").textContent = message;
    $("locked").hidden = false;
    if (rule === "not-the-host") $("hosting").hidden = true;
  }
}

function offer({ catalogue, chosen, urls }) {
  form.offer(catalogue);
  form.choose(chosen, Array(chosen.players).fill(HUMAN));
  bots = (title) => catalogue.find(({ name }) => name === title.split(/[ ,]/)[0])?.bots ?? ["random"];
  const here = new URL(".", location).href;
  fill($("urls"), [...new Set([...urls, here])], urls[0] ?? here);
  $("reach").hidden = $("urls").length < 2;
  $("hosting").hidden = false;
}

const linkTo = (id) => `${$("urls").value}tables/${id}`;

function invite(id) {
  $("link").value = linkTo((invited = id));
  $("open").href = `tables/${id}`;
  $("local").hidden = !LOOPBACK.test(new URL(linkTo(id)).hostname);
  $("inviting").hidden = false;
  $("inviting").scrollIntoView({ block: "nearest" });
  $("link").select();
}

function showTables(tables) {
  // Drawing them anew would close a list that the host has open.
  if (JSON.stringify(tables) === listed || document.activeElement.matches(".table select")) return;
  listed = JSON.stringify(tables);
  const { true: over = [], false: others = [] } = Object.groupBy(tables, ({ status }) => status === "over");
  $("tables").replaceChildren(...(others.length ? others.map(card) : [make("p", { className: "faint" }, "No game is waiting or under way.")]));
  $("finished-tables").replaceChildren(...over.map(card));
  $("finished").hidden = !over.length;
}

function card(table) {
  const { id, title, status, outcome, changed, trouble, seats } = table;
  const button = (label, onclick) => make("button", { type: "button", onclick }, label);
  const link = (label, path) => make("a", { className: "button", href: `tables/${id}${path}`, target: "_blank" }, label);
  const save = act(async () => download(`table-${id.slice(0, 4)}.json`, `${JSON.stringify(await ask(`tables/${id}/record`))}\n`));
  const remove = act(async () => {
    if (!confirm("Delete this table, with its record, ratings and comments?")) return;
    await ask(`tables/${id}`, "DELETE");
    if (id === invited) $("inviting").hidden = true;
  });
  const when = new Date(changed * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return make(
    "article",
    { className: "table panel" },
    make("h3", {}, title),
    make("p", { className: "faint" }, `${outcome ?? STATES[status]} · ${when}`),
    trouble ? make("p", { className: "note" }, `${trouble.text} ${trouble.detail}`) : "",
    outcome ? "" : make("div", { className: "row" }, ...seats.map((_, seat) => sitter(table, seat))),
    make(
      "div",
      { className: "row" },
      link("Open", ""),
      outcome ? link("Replay", "/replay") : button("Copy link", ({ target }) => copy(linkTo(id), target)),
      outcome || (trouble && trouble.rule !== "bot-failed") ? button("Record", save) : "",
      button("Delete", remove),
    ),
  );
}

/** Who has a seat, with the choice of opening it or giving it to a bot. */
function sitter({ id, title, seats }, seat) {
  const { name, isOpen } = seats[seat];
  const option = (value, label) => make("option", { value }, label);
  const others = [isOpen ? "" : option(HUMAN, "Open this seat"), ...bots(title).map((bot) => option(bot, `Give it to ${bot}`))];
  const select = make("select", { ariaLabel: `Seat ${seat}` }, option("", name || "Open seat"), ...others);
  select.onchange = act(async () => {
    const player = select.value;
    select.value = "";
    select.blur();
    if (isOpen || confirm(`Take this seat from ${name}?`)) await ask(`tables/${id}/seats`, "POST", { seat, player });
  });
  return select;
}

async function showResults() {
  const { groups } = await ask("results");
  const test = (key) => act(() => (tested.add(key), ask(`results/${key}/playtest`, "POST")));
  const opened = [...$("results").querySelectorAll("details[open]")].map(({ id }) => id);
  const none = make("p", { className: "faint" }, "When a game is over, its figures, ratings and comments stand here, beside the bots’.");
  $("results").replaceChildren(...(groups.length ? groups.map((each) => group(each, test(each.key))) : [none]));
  for (const id of opened) $(id)?.setAttribute("open", "");
  const due = groups.find((each) => each.canTest && !each.playtest && !each.failure && !tested.has(each.key));
  if (due && !groups.some(({ isTesting }) => isTesting)) test(due.key)();
}

$("setup").onsubmit = act(async () => {
  $("create").disabled = true;
  const order = { ...form.request, clock: Number($("clock").value) || null };
  invite((await ask("tables", "POST", order).finally(() => ($("create").disabled = false))).id);
}, "refusal");
$("copy").onclick = () => copy($("link").value, $("copy"));
$("urls").onchange = () => invite(invited);
addEventListener("hashchange", refresh);

await refresh();
while (true) {
  await new Promise((resolve) => setTimeout(resolve, BEAT));
  if (!document.hidden) await refresh();
}
