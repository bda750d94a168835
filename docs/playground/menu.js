import { make } from "../assets/table/dom.js";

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
