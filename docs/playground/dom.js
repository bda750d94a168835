export const $ = (id) => document.getElementById(id);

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

/** Let a select offer, beneath its heading, whatever `list` gives when it is opened. */
export function menu(select, list, label, choose) {
  let items = [];
  select.onfocus = () => {
    items = list();
    const options = items.map((item) => make("option", {}, label(item, items)));
    select.replaceChildren(select.firstElementChild, ...options);
  };
  select.onchange = () => {
    choose(items[select.selectedIndex - 1]);
    select.selectedIndex = 0;
  };
}

export function download(name, json) {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
