// Joins the form, the board and the editor to Python.

import { Board } from "../assets/table/board.js";
import { $, download } from "../assets/table/dom.js";
import { showStory } from "../assets/table/story.js";
import { Editor } from "./editor.js";
import { Form } from "./form.js";
import { games, shelve } from "./kept.js";
import { chosenRules, forgetChosenRules, pack, unpack } from "./link.js";
import { menu } from "./menu.js";
import { Python } from "./python.js";
import * as results from "./results.js";
import { askSeats } from "./seats.js";
import { Session } from "./session.js";
import { isBotToMove, showProgress, showStatus, showSteps } from "./status.js";

const MAX_RECORD = 8_000_001; // one byte more than the library reads, so that it gives the reason
const PAUSE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 450;
const UNOPENED = `Your game and your code are as they were. \
If the record is of your own variant, first run the code that it was played with.`;

const python = new Python(showProgress, showWait);
const session = new Session(python, hear);
const editor = new Editor(dropResults);
const form = new Form();
const board = new Board(task, play, ask);

let running = null; // the task in hand
let interrupted = false;
let isStudying = false; // whether that task is a check or a play-test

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
  showStatus(session);
  running = attempt(work, report);
  await running;
  running = null;
  $("app").ariaBusy = "false";
  showWait(null);
  showStatus(session);
  if (wasOnBoard && $("seating").hidden) board.present();
}

async function attempt(work, report) {
  try {
    await work();
    report = $("message");
    while (isBotToMove(session.table) && !session.saved.paused && !interrupted) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
      if (!interrupted) await ask({ do: "think", seconds: Number($("seconds").value) });
    }
  } catch (error) {
    report.append(error.message);
    if (report === $("output")) report.scrollIntoView({ block: "nearest" });
  }
}

/** A request about the game in progress. */
async function ask(request) {
  await session.resume();
  return session.ask(request);
}

function hear({ printed, warnings, error, catalogue, defined, table }) {
  const warned = warnings.map(({ text }) => `${text}\n`).join("");
  results.print(warned + printed);
  if (warned) $("message").textContent = warned;
  for (const warning of warnings) editor.mark(warning, "warning");
  if (error) editor.mark(error, "error");
  if (error?.file) results.offerFile(error.file);
  if (catalogue) form.offer(catalogue, defined);
  if (table) {
    forgetChosenRules();
    board.show({ ...table, choice: table.record + table.svg });
    showStory(table);
    showSteps(table);
    showStatus(session);
  }
}

function showWait(place) {
  const words = place?.isLong
    ? `Your code is still running, at line ${place.line}. If it is in an endless loop, stop Python.`
    : "";
  for (const notice of document.querySelectorAll(".wait")) notice.textContent = words;
}

function stop() {
  const { place } = python;
  const where = place ? ` at line ${place.line}: ${place.code.trim()}\n` : ". ";
  if (place?.isLong) editor.mark({ ...place, words: "Python was stopped here." }, "error");
  halt(`Stopped${where}Your game and your code are kept.`);
}

function halt(reason) {
  interrupted = true;
  if (isBotToMove(session.table)) session.note({ paused: true });
  python.stop(reason);
}

function dropResults() {
  results.clear();
  if (isStudying) halt("Stopped, since the code has changed.");
}

/** Start the game that a page's button chose, or go on with this tab's, or else start any. */
async function begin() {
  const rules = chosenRules();
  if (rules && !session.saved?.rules?.startsWith(rules) && mayLeave()) {
    await session.define();
    if (form.offers(rules)) {
      form.follow({ rules });
      return start();
    }
    $("message").append(`The link asks for "${rules}", which is no game or variant here.`);
  }
  if (!session.saved) return start();
  const isFirst = !session.table;
  await session.resume();
  if (isFirst) form.match(session.table);
  if (session.saved.unsettled) askSeats(session.table, sit);
}

async function start(choices = {}) {
  await session.define();
  await session.ask({ do: "start", ...form.request, ...choices, names: form.names });
  playOn();
}

/** Let the game go on with the seats as they are. */
function playOn() {
  session.note({ paused: false, unsettled: false });
  $("seating").hidden = true;
}

function sit(sitters) {
  toTable();
  task(async () => {
    form.seat((await ask({ do: "sit", ...sitters })).table);
    playOn();
  });
}

function mayLeave() {
  return !session.isUnderWay || confirm("Leave the game in progress? It stays under “Earlier games”.");
}

async function play(notation) {
  const { refusal } = await ask({ do: "play", notation });
  if (refusal) return $("message").append(refusal);
  playOn();
  $("notation").value = "";
}

/** Run the editor's text, and turn the form to its rules. It gives those that a link insists on. */
async function run() {
  editor.clear();
  results.clear();
  const { text, link } = editor;
  const defined = await session.run(text);
  if (link && link === editor.link) editor.adopt();
  if (link) form.follow(link);
  if (link?.isExact) return { rules: link.rules };
  if (!defined.length) throw new Error("It ran, but it declares no @kingdoms.variant to play.");
  form.include();
}

/** Run the editor's text and examine its rules, unless it changes meanwhile. */
function study(examine) {
  task(async () => {
    isStudying = true;
    try {
      await run();
      await examine(form.request);
    } finally {
      isStudying = false;
    }
  }, $("output"));
}

/** Put a link's code in the editor. It needs no Python, so nothing can come between. */
async function takeLink() {
  try {
    const link = await unpack();
    if (!link) return;
    const { code, ...choices } = link;
    editor.open(code, choices);
    toEditor();
  } catch (damage) {
    toTable();
    task(async () => $("message").append(damage.message));
  }
}

function toEditor() {
  $("linked").focus({ preventScroll: true });
  $("editor").scrollIntoView();
}

function toTable() {
  $("status").focus({ preventScroll: true });
  $("app").scrollIntoView();
}

$("setup").onsubmit = (event) => {
  event.preventDefault();
  if (!mayLeave()) return;
  task(start);
  toTable();
};

$("stop").onclick = $("halt").onclick = stop;
$("undo").onclick = () => task(() => ask({ do: "undo" }));
$("uncover").onclick = ({ detail }) => detail < 2 && task(() => ask({ do: "uncover" }).then(playOn));
$("resume").onclick = () => {
  if (session.table) session.note({ paused: false });
  task(begin);
};
$("sit").onclick = () => {
  askSeats(session.table, sit);
  $("seating").scrollIntoView({ block: "nearest" });
  $("table-seat-0").focus({ preventScroll: true });
};
$("hint").onclick = () =>
  task(async () => {
    if (!session.table.moves.length) return;
    const { refusal, bot, notation } = await ask({ do: "hint", seconds: Number($("seconds").value) });
    $("message").append(refusal ?? `Hint: ${bot} would play ${notation}.`);
    if (notation) await board.suggest(notation);
  });

function look() {
  if (running) return;
  task(async () => {
    // The slider may move on while Python draws.
    for (let step; step !== $("step").valueAsNumber && !interrupted; ) {
      await ask({ do: "look", step: (step = $("step").valueAsNumber) });
    }
  });
}
$("step").oninput = look;
$("back").onclick = () => ($("step").stepDown(), look());
$("forward").onclick = () => ($("step").stepUp(), look());

$("download").onclick = () => {
  const { record, source } = session.saved;
  if (source) shelve(source); // the record may open under no other code
  download(`${JSON.parse(record).game}.json`, `${record}\n`);
};

$("open").onclick = () => $("file").click();
$("file").onchange = () => {
  const file = $("file").files[0].slice(0, MAX_RECORD);
  $("file").value = "";
  if (!mayLeave()) return;
  toTable();
  task(async () => {
    const bytes = new Uint8Array(await file.arrayBuffer());
    await session.define();
    const { table } = await session.ask({ do: "open", names: form.names }, bytes).catch((error) => {
      throw new Error(`${error.message}\n${UNOPENED}`);
    });
    form.match(table);
    playOn();
    if (table.outcome) return;
    session.note({ unsettled: true });
    askSeats(table, sit);
  });
};

const gameLabel = ({ rules, began }) => `${rules}, ${new Date(began).toLocaleString()}`;
menu($("games"), games, gameLabel, (saved) => {
  toTable();
  task(async () => {
    session.turnTo(saved);
    $("seating").hidden = true;
    await begin();
  });
});

$("run").onclick = () =>
  task(async () => {
    const insisted = await run();
    if (!mayLeave()) return;
    await start(insisted);
    toTable();
  }, $("output"));

$("check").onclick = () =>
  study(async ({ rules, options }) => {
    const work = session.ask({ do: "check", rules, options });
    const { missed } = await results.during(`Checking ${rules}, which can take a minute…`, work);
    if (missed.length) results.print(["No law was broken.", ...missed].join("\n"));
    else results.praise(`${rules} keeps every law.`);
  });

$("playtest").onclick = () =>
  study(async ({ rules, options, seats }) => {
    const seconds = Number($("playtest-seconds").value);
    const work = session.ask({ do: "playtest", rules, options, players: seats.length, seconds });
    const { playtest } = await results.during(`Play-testing ${rules} for about ${seconds} seconds…`, work);
    results.showReport(playtest);
  });

$("share").onclick = async () => {
  if (!editor.link && !session.table) await running; // the form waits for the first game
  // Unless the form has the rules of this very code, the reader's Run adds them.
  const isExact = session.hasRun(editor.text) && !form.lacksOwn;
  results.showLink(await pack({ ...(editor.link ?? { ...form.request, isExact }), code: editor.text }));
};

$("setup").oninput = results.hideLink;
results.holdEditorStill();
addEventListener("hashchange", takeLink);
task(begin);
takeLink();
