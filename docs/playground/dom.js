export const $ = (id) => document.getElementById(id);

/** An element with these properties and children. Strings become text, never markup. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Read or write what outlasts a reload. A browser may refuse to store anything. */
export function kept(storage, name, value) {
  const key = `kingdoms ${location.pathname} ${name}`;
  try {
    if (value === undefined) return JSON.parse(window[storage].getItem(key));
    window[storage].setItem(key, JSON.stringify(value));
  } catch {}
  return null;
}
