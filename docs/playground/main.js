// Joins the form, the board and the editor to Python.

import { Board } from "./board.js";
import { $, kept, make } from "./dom.js";
import { Form, HUMAN } from "./form.js";
import { Python } from "./python.js";

const MAX_RECORD = 8_000_001; // one byte more than the library reads, so that it gives the reason
const PAUSE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 450;
const MAX_OUTPUT = 10_000;

const python = new Python(showProgress);
const form = new Form();
const board = new Board((notation) => task(() => play(notation)));

let table = null; // the game as Python last showed it, with all that it takes to rebuild it
let source = ""; // the editor's text as it last ran
let running = null; // the task in hand
let interrupted = false;

/** Do one thing at a time, and then let the bots move. Errors go to `report` as text. */
async function task(work, report = $("message")) {
  if (running) {
    interrupted = true;
    await running;
    return task(work, report);
  }
  interrupted = false;
  const wasOnBoard = $("board").contains(document.activeElement);
  $("app").ariaBusy = "true";
  $("message").textContent = report.textContent = "";
  showStatus();
  running = attempt(work, report);
  await running;
  running = null;
  $("app").ariaBusy = "false";
  showStatus();
  if (wasOnBoard && document.activeElement === document.body) {
    const next = $("board").querySelector("[data-pick], #choices button") ?? $("status");
    next.focus({ preventScroll: true });
  }
}

async function attempt(work, report) {
  try {
    if (!python.alive) await recover();
    await work();
    report = $("message");
    while (isBotToMove() && !interrupted) {
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE));
      const reply = await ask({ do: "think", seconds: Number($("seconds").value) });
      await pause;
      show(reply);
    }
  } catch (error) {
    report.append(error.message);
  }
}

async function ask(request, file) {
  const reply = await python.ask(request, file);
  if (reply.printed) $("output").textContent = ($("output").textContent + reply.printed).slice(-MAX_OUTPUT);
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/** Give a new worker the game and the variants that the last one had. */
async function recover() {
  const [saved, latest] = [table ?? kept("sessionStorage", "table"), source];
  // Forgotten until it has worked, lest code that loops be run again at every attempt.
  kept("sessionStorage", "table", null);
  [table, source] = [null, ""];
  await run("");
  if (!saved) return;
  await run(saved.source);
  sit(await ask({ do: "open", record: saved.record, seats: saved.seats }));
  if (latest && latest !== saved.source) await run(latest);
}

async function run(text) {
  const { catalogue, defined } = await ask({ do: "run", source: text });
  source = text;
  form.offer(catalogue);
  $("setup").hidden = false;
  return defined;
}

async function start() {
  show(await ask({ do: "start", ...form.request }));
}

async function play(notation) {
  const reply = await ask({ do: "play", notation });
  if (reply.refusal) return $("message").append(reply.refusal);
  $("notation").value = "";
  show(reply);
}

function sit(reply) {
  show(reply);
  const { players, ...options } = table.rules.options;
  form.choose({ ...table.rules, options }, table.seats);
}

function show(reply) {
  table = reply.table;
  kept("sessionStorage", "table", { record: table.record, seats: table.seats, source: table.source });
  board.show(table);
  $("title").textContent = [table.rules.game, ...table.rules.variants].join(" + ");
  $("events").replaceChildren(...table.events.map((text) => make("li", {}, text)));
  $("events").scrollTop = $("events").scrollHeight;
  $("undo").disabled = !table.canUndo;
  $("download").disabled = false;
  $("table").hidden = false;
  showStatus();
}

function isBotToMove() {
  return table !== null && table.toMove !== null && table.seats[table.toMove] !== HUMAN;
}

function showStatus() {
  const idle = $("app").ariaBusy === "false";
  const mover = table && `Seat ${table.toMove} (${table.seats[table.toMove]})`;
  let text = "";
  if (isBotToMove()) text = idle ? `${mover} is paused.` : `${mover} is thinking…`;
  else if (table) text = table.outcome ?? `Your move, seat ${table.toMove}.`;
  $("status").textContent = text;
  $("resume").hidden = !idle || (table !== null && !isBotToMove());
  $("stop").disabled = $("halt").disabled = idle;
}

function showProgress(share) {
  $("loading").hidden = share === null;
  $("progress").value = share ?? 1;
  $("stage").textContent = share < 1 ? "Downloading Python…" : "Starting Python…";
}

function toTable() {
  $("status").focus({ preventScroll: true });
  $("app").scrollIntoView();
}

$("setup").onsubmit = (event) => {
  event.preventDefault();
  task(start);
  toTable();
};

$("typed").onsubmit = (event) => {
  event.preventDefault();
  if (!running && $("notation").value.trim()) task(() => play($("notation").value));
};

$("undo").onclick = () => task(async () => show(await ask({ do: "undo" })));
$("resume").onclick = () => task(() => table ?? start());
$("stop").onclick = $("halt").onclick = () => {
  interrupted = true;
  python.stop("Stopped. Your game and your code are kept.");
};

$("download").onclick = () => {
  const href = URL.createObjectURL(new Blob([`${table.record}\n`], { type: "application/json" }));
  make("a", { href, download: `${table.rules.game}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};

$("open").onclick = () => $("file").click();
$("file").onchange = () => {
  const file = $("file").files[0].slice(0, MAX_RECORD);
  $("file").value = "";
  task(async () => {
    const bytes = new Uint8Array(await file.arrayBuffer());
    sit(await ask({ do: "open", seats: form.seats }, bytes));
  });
};

$("run").onclick = () =>
  task(async () => {
    const defined = await run($("source").value);
    if (!defined.length) throw new Error("It ran, but it declares no @kingdoms.variant to play.");
    form.include(defined);
    await start();
    toTable();
  }, $("output"));

const example = $("source").defaultValue;
$("source").value = kept("localStorage", "source") ?? example;
$("source").oninput = () => kept("localStorage", "source", $("source").value);
$("source").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  if (event.ctrlKey || event.metaKey) return $("run").click();
  const line = $("source").value.slice(0, $("source").selectionStart).split("\n").at(-1);
  const indent = line.match(/^ */)[0] + (line.endsWith(":") ? "    " : "");
  if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
};
$("reset").onclick = () => {
  // As typing, so that the editor's own undo brings the user's text back.
  $("source").focus();
  $("source").select();
  document.execCommand("insertText", false, example);
};

task(() => table ?? start());
