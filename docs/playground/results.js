// What is said of the editor's code, beneath it. None of it outlasts that code.

import { $, download, make } from "../assets/table/dom.js";

const MAX_OUTPUT = 10_000;

export function clear() {
  for (const id of ["working", "output", "report"]) $(id).replaceChildren();
  hideLink();
}

export function print(text) {
  if (text) $("output").textContent = ($("output").textContent + text).slice(-MAX_OUTPUT);
}

/** Say what is being done until the work, a promise, is over. */
export function during(words, work) {
  $("working").textContent = words;
  $("working").scrollIntoView({ block: "nearest" });
  return work.finally(() => $("working").replaceChildren());
}

export function praise(words) {
  $("output").append(make("span", { className: "good" }, words));
}

export function showReport(html) {
  $("report").innerHTML = html; // the library has escaped every name in it
  $("report").scrollIntoView({ block: "nearest" });
}

export function offerFile({ name, text }) {
  const button = make("button", { type: "button", onclick: () => download(name, text) }, `Download ${name}`);
  $("report").replaceChildren(button);
}

export async function showLink(address) {
  $("address").value = address;
  $("shared").hidden = false;
  $("address").select();
  const copied = await navigator.clipboard?.writeText(address).then(() => true, () => false);
  $("copied").textContent = copied ? "This link is copied:" : "Copy this link:";
}

export function hideLink() {
  $("shared").hidden = true;
  $("address").value = "";
}

/** While the reader is at the editor, hold it still as the game and the form grow above it. */
export function holdEditorStill() {
  const top = () => $("editor").getBoundingClientRect().top;
  let was = top();
  addEventListener("scroll", () => (was = top()));
  const observer = new ResizeObserver(() => {
    if ($("editor").contains(document.activeElement) && was < innerHeight) scrollBy(0, top() - was);
    was = top();
  });
  for (const id of ["app", "setup"]) observer.observe($(id));
}
