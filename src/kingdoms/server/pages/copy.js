import { make } from "../table/dom.js";

/** Copy text, and say so on the button. A page on plain HTTP has no `clipboard`. */
export async function copy(text, button) {
  const isCopied = (await navigator.clipboard?.writeText(text).then(() => true, () => false)) || copyTheOldWay(text);
  if (!isCopied) return prompt("Copy this link:", text);
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

function copyTheOldWay(text) {
  const box = document.body.appendChild(make("input", { value: text }));
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  return isCopied;
}
