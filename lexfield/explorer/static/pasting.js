// Lists that are pasted or dropped into a box. A box has one line, and the browser would run their entries together.

import { byId, el, fill } from "./dom.js";
import { ask } from "./requests.js";

const SEVERAL_LINES_OR_CELLS = /[\r\n\t]/;
let reading = Promise.resolve(true);
let waiting = 0;

/** Do something once every pasted list is in its box, unless the last of them was refused. */
export function afterPasting(action) {
  if (waiting) reading.then(isRead => isRead && action());
  else action();
}

/** Have the server read any list that a box is given, as it reads a list file. */
export function readsLists(box) {
  function take(event, text) {
    if (!SEVERAL_LINES_OR_CELLS.test(text.trim())) return;
    event.preventDefault();
    // A script is not told where in a box something was dropped.
    if (event.type === "drop") box.setSelectionRange(box.value.length, box.value.length);
    waiting++;
    reading = reading.then(() => insert(box, text)).finally(() => waiting--);
  }
  box.addEventListener("paste", event => take(event, event.clipboardData.getData("text/plain")));
  box.addEventListener("drop", event => take(event, event.dataTransfer.getData("text/plain")));
  return box;
}

async function insert(box, text) {
  const [before, after] = [box.value.slice(0, box.selectionStart), box.value.slice(box.selectionEnd)];
  box.readOnly = true;
  try {
    const read = await ask("pasted", { box: box.name, text, before, after });
    box.value = read.text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    fill(byId("problem"));
    box.form?.querySelector(".pasted")?.remove();
    if (read.notes.length) box.form?.append(el("p.note.pasted", { role: "status" }, read.notes.join(" ")));
    return true;
  } catch (error) {
    fill(byId("problem"), el("p", {}, `Nothing was pasted. ${error instanceof Error ? error.message : error}`));
    return false;
  } finally {
    box.readOnly = false;
  }
}
