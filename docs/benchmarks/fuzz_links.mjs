// The links' part of fuzz.py. It packs each text on its input as a link, and opens that whole and cut.

import assert from "node:assert";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

const source = readFileSync(new URL("../../docs/playground/link.js", import.meta.url), "base64");
const { unpack } = await import(`data:text/javascript;base64,${source}`);
globalThis.history = { replaceState() {} };

const packed = (text) => deflateSync(text).toString("base64url");
const bomb = packed(`{"code":"${" ".repeat(200_000_000)}"}`);
const links = JSON.parse(readFileSync(0, "utf8")).map(packed);
const cut = links.map((link, n) => link.slice(0, n % link.length) + link.slice((n % link.length) + 1));

let accepted = 0;
let slowest = 0;
for (const link of [bomb, ...links, ...cut]) {
  globalThis.location = { search: "", pathname: "/", hash: `#share=${link}` };
  const start = process.cpuUsage();
  const shared = await unpack().catch((error) => assert.match(error.message, /^This link is damaged/));
  const { user, system } = process.cpuUsage(start);
  slowest = Math.max(slowest, (user + system) / 1e6);
  if (shared) {
    assert.ok(link !== bomb && [shared.code, shared.rules, ...shared.seats].every((text) => typeof text === "string"));
    accepted += 1;
  }
}
console.log(JSON.stringify([accepted, slowest]));
