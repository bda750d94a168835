// On a narrow screen, the manual's pictures are laid out in parts.

import { NARROW, cut } from "./table/parts.js";

const pictures = [...document.querySelectorAll("article svg:has([data-part])")]
  .filter((picture) => !picture.closest("#app"))
  .map((picture) => ({ picture, shown: picture }));

function layOut() {
  for (const each of pictures) {
    if (each.shown !== each.picture) each.shown.replaceWith(each.picture);
    each.shown = NARROW.matches ? cut(each.picture) : each.picture;
  }
}

NARROW.addEventListener("change", layOut);
layOut();
