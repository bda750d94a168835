export const $ = (id) => document.getElementById(id);

// A page adds to the table's markup with templates, each of which names the element that it follows.
for (const template of document.querySelectorAll("template[data-after]")) {
  $(template.dataset.after).after(template.content);
}

/** An element with these properties and children. Strings become text, never markup. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function fill(select, values, chosen) {
  select.replaceChildren(...values.map((value) => make("option", { value }, String(value))));
  select.value = chosen;
}

/** Put one of the library's pictures in an element. */
export function setPicture(element, markup) {
  element.innerHTML = markup;
  // A content security policy ignores the `style` in a user's own picture until a script sets it.
  for (const styled of element.querySelectorAll("[style]")) styled.style.cssText = styled.getAttribute("style");
}

export function download(name, json) {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
