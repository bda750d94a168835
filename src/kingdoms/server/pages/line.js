// The page's socket, which comes back by itself, and the token that says whose seat it is.

const LONGEST_WAIT = 4000; // milliseconds
const SILENCE = 20_000; // after which an unanswered request means a dead connection
const PASSING = ["too-slow", "not-stored"]; // reasons for a close that another try may mend

function stored(storage, name, value) {
  try {
    if (value === undefined) return window[storage].getItem(name);
    window[storage].setItem(name, value);
  } catch {
    return null; // a browser that stores nothing keeps its seat until a reload
  }
}

/** A tab keeps its own seat. A new one takes the first that this browser had at the table. */
function keepToken(id, token, isFirst = true) {
  stored("sessionStorage", `kingdoms seat ${id}`, token);
  if (token && isFirst) stored("localStorage", `kingdoms seat ${id}`, token);
}

/** Take a seat on to the rematch, unless this browser has been given a newer token there. */
export function carryToken(id, token, isFirst) {
  const name = `kingdoms seat ${id}`;
  keepToken(id, stored("sessionStorage", name) || (isFirst && stored("localStorage", name)) || token, isFirst);
}

export const usualName = (name) => stored("localStorage", "kingdoms name", name);

export class Line {
  id = location.pathname.split("/").at(-1);
  token = stored("sessionStorage", `kingdoms seat ${this.id}`) ?? stored("localStorage", `kingdoms seat ${this.id}`);
  #socket = null;
  #asked = new Map(); // what to call with each answer, by the request's id
  #count = 0;
  #failures = 0;
  #retry = null;

  /** `hear` is given each message, and `{type: "closed", text}` when the line is down. */
  constructor(hear) {
    this.hear = hear;
    addEventListener("online", () => this.connect());
    // A phone that has slept may not know that its socket is dead.
    let hiddenAt = Date.now();
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) hiddenAt = Date.now();
      else if (this.#retry || Date.now() > hiddenAt + SILENCE) this.connect();
    });
    this.connect();
  }

  /** Whether this tab has the seat that a new tab would get. */
  get isFirst() {
    return this.token === stored("localStorage", `kingdoms seat ${this.id}`);
  }

  connect() {
    this.#drop();
    const socket = (this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`));
    socket.onopen = () => socket.send(JSON.stringify({ do: "hello", token: this.token }));
    socket.onmessage = ({ data }) => this.#take(JSON.parse(data));
    socket.onclose = () => this.#lost();
  }

  /** Come back as a stranger, and leave this browser's seat to its other tabs. */
  forget() {
    keepToken(this.id, (this.token = ""));
    this.connect();
  }

  /** The answer to a request. A refusal is thrown, with its `rule`. */
  ask(request) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) return reject(new Error("There is no connection. Try again in a moment."));
      const timer = setTimeout(() => this.#lost(), SILENCE);
      this.#asked.set(++this.#count, (answer) => {
        clearTimeout(timer);
        if (answer.type === "done") resolve(answer);
        else reject(Object.assign(new Error(answer.text), { rule: answer.rule }));
      });
      this.#socket.send(JSON.stringify({ ...request, id: this.#count }));
    });
  }

  #take(message) {
    if (message.type === "done" || message.type === "refused") {
      // Answers come in order, and a request that could not be read has lost its id.
      const id = message.id ?? this.#asked.keys().next().value;
      this.#asked.get(id)?.(message);
      this.#asked.delete(id);
    } else if (message.type === "token") {
      keepToken(this.id, message.token, this.token !== "");
      this.token = message.token;
    } else if (message.type !== "closed") {
      this.#failures = 0;
      this.hear(message);
    } else if (!PASSING.includes(message.rule)) {
      this.#drop();
      this.hear(message);
    }
  }

  #lost() {
    this.#drop();
    this.hear({ type: "closed", rule: "lost", text: "Reconnecting… Your seat and the game are kept." });
    const wait = Math.min(300 * 2 ** this.#failures++, LONGEST_WAIT);
    this.#retry = setTimeout(() => this.connect(), wait);
    if (this.#failures === 4) this.#askWhy();
  }

  /** A browser does not say why a socket was refused, but a request with the same origin is told. */
  async #askWhy() {
    const refusal = await fetch(location.pathname, { method: "POST" }).then((reply) => reply.json()).catch(() => null);
    if (refusal?.rule?.startsWith("wrong-")) this.#take({ type: "closed", ...refusal });
  }

  #drop() {
    clearTimeout(this.#retry);
    this.#retry = null;
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    for (const settle of this.#asked.values()) settle({ rule: "lost", text: "" });
    this.#asked.clear();
  }
}
