// Talking to the server, and showing what it is doing while that takes long.

import { byId } from "./dom.js";

const QUIET_MS = 400;
/** The paths of the requests that are under way. */
const waiting = [];
let watching = false;

/** Why the server did not answer. `details` has the error's `code` and its fields. */
export class Refusal extends Error {
  constructor(message, details = {}) {
    super(message);
    this.details = details;
  }
}

async function post(path, values, read, signal) {
  waiting.push(path);
  watch();
  try {
    const response = await fetch(path, { method: "POST", body: JSON.stringify(values), signal }).catch(() => {
      throw new Refusal("Lexfield does not answer. Run `lexfield explore` again, and open the address that it prints.");
    });
    if (response.ok) return await read(response);
    if (response.status === 422) {
      const { error, ...details } = await response.json();
      throw new Refusal(error, details);
    }
    throw new Refusal(response.status < 500 ? await response.text() : "Lexfield failed. Its terminal says why.");
  } finally {
    waiting.splice(waiting.indexOf(path), 1);
    if (!waiting.length) byId("progress").hidden = true;
  }
}

const json = response => response.json();
export const ask = (name, values, signal) => post(`ask/${name}`, values, json, signal);
export const fetchView = (name, values, signal) => post(`view/${name}`, values, json, signal);
export const fetchFile = (name, values) => post(`download/${name}`, values, response => response.blob());

/**
 * Of the requests that share a lane, only the last one settles, so that a slow answer never replaces a newer one.
 * The others are broken off: a browser has six connections to a server, and they would use them up.
 */
export class Lane {
  #last = new AbortController();

  /** `send` is given the signal to pass on to its requests. */
  only(send) {
    this.cancel();
    const { signal } = this.#last;
    return new Promise((resolve, reject) => {
      send(signal).then(
        answer => signal.aborted || resolve(answer),
        error => signal.aborted || reject(error),
      );
    });
  }

  cancel() {
    this.#last.abort();
    this.#last = new AbortController();
  }
}

async function watch() {
  if (watching) return;
  watching = true;
  for (let rounds = 0; waiting.length; rounds++) {
    await new Promise(resolve => setTimeout(resolve, QUIET_MS));
    const tasks = waiting.length
      ? await fetch("progress")
          .then(response => response.json())
          .catch(() => [])
      : [];
    const description = waiting.every(path => path === "ask/warm") ? "Getting ready" : "Working";
    if (waiting.length && (tasks.length || rounds)) showTask(tasks.at(-1) ?? { description });
  }
  watching = false;
}

function showTask({ description, total, done }) {
  const [label, bar] = byId("progress").children;
  if (label.textContent !== description) label.textContent = description;
  if (total) bar.setAttribute("value", String(done / total));
  else bar.removeAttribute("value");
  byId("progress").hidden = false;
}
