// The library's pictures on a narrow screen: cut into the parts that they mark, which then wrap.

export const NARROW = matchMedia("(max-width: 44em)");

const TARGET = 40; // pixels, for a finger
const [SMALLEST, LARGEST] = [0.62, 1.25];
const EDGE = 2; // room for a part's outline
const INHERITED = ["font-family", "stroke-linejoin", "stroke-linecap"];

/** Put a picture's parts in its place, and return what holds them. A seat's own come first. */
export function cut(picture, seat = null) {
  if (!picture.querySelector("[data-part]")) return picture;
  const whole = box(picture, picture);
  whole.ariaLabel = picture.querySelector("title").textContent;
  const rank = ({ dataset }) => (dataset.seat === undefined ? 1 : dataset.seat === `${seat}` ? 0 : 2);
  const blocks = [...whole.querySelectorAll(":scope > div")];
  const after = blocks.at(-1).nextSibling;
  if (seat !== null) for (const block of blocks.sort((a, b) => rank(a) - rank(b))) whole.insertBefore(block, after);
  picture.replaceWith(whole);
  for (const svg of whole.querySelectorAll("svg")) fit(svg);
  return whole;
}

/** A group's parts and its loose words, on the colour of its first rectangle. */
function box(group, picture) {
  const element = Object.assign(document.createElement("div"), { className: "parts", role: "group" });
  const isOwn = (child) => (child.parentNode.closest("[data-part]") ?? picture) === group;
  const paper = [...group.querySelectorAll("rect")].find(isOwn);
  element.style.background = paper?.getAttribute("fill") ?? "";
  element.style.borderColor = paper?.getAttribute("stroke") ?? "transparent";
  for (const child of [...group.querySelectorAll("[data-part], text")].filter(isOwn)) {
    if (child.matches("text")) {
      // A seat's token has a number, which is no caption.
      if (child.parentNode.firstElementChild.matches("path")) continue;
      const words = Object.assign(document.createElement("p"), { textContent: child.textContent });
      words.style.color = child.getAttribute("fill");
      words.style.fontWeight = child.getAttribute("font-weight");
      element.append(words);
    } else {
      const part = child.querySelector("[data-part]") ? box(child, picture) : alone(child, picture);
      Object.assign(part.dataset, child.dataset);
      element.append(part);
    }
  }
  return element;
}

function alone(part, picture) {
  const svg = document.createElementNS(picture.namespaceURI, "svg");
  for (const name of INHERITED) svg.setAttribute(name, picture.getAttribute(name));
  svg.append(...part.cloneNode(true).childNodes);
  const element = Object.assign(document.createElement("div"), { className: "part" });
  element.append(svg);
  return element;
}

/** Size a part to the screen, but so that it can still be read and pressed. It may then scroll. */
function fit(svg) {
  const { x, y, width, height } = svg.getBBox();
  const wide = width + 2 * EDGE;
  const sides = [...svg.querySelectorAll(".pick")].map((outline) => {
    const { width, height } = outline.getBBox();
    const { a, b } = outline.getCTM();
    return Math.min(width, height) * Math.hypot(a, b);
  });
  const room = svg.closest(".parts").clientWidth - 4 * EDGE;
  const filling = wide > room / 2 ? Math.min(room / wide, LARGEST) : 1;
  const scale = Math.max(filling, SMALLEST, (TARGET + 0.1) / Math.min(...sides));
  svg.setAttribute("viewBox", `${x - EDGE} ${y - EDGE} ${wide} ${height + 2 * EDGE}`);
  svg.style.width = `${wide * scale}px`;
}
