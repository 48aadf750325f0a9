// A list that is answered by key or by click. A key answers only the item that is highlighted and in sight.

import { button, count, el, fill } from "./dom.js";
import { allSent } from "./ledger.js";

/** A review file takes Rank and rank for one answer. */
export const isSame = (one, other) => one.toLowerCase() === other.toLowerCase();

/**
 * Return the `list`, and the `tools` that go above it.
 *
 * `fresh` and `earlier` are items, each with an `id` and what is `shown` of it; its word has the class `subject`.
 * `choices` have a `key`, a `label` and a `value`. `more` has the `label` and the `action` that fetch further items.
 * `status` words what the file holds.
 */
export function deck({ name, ledger, fresh, earlier, choices, more, status }) {
  const said = el("p", { role: "status" });
  const retry = button("Try again", () => ledger.retry());
  const end = el(
    "li.end",
    {},
    button(more.label, goOn),
    earlier.length > 0 && el("h2", {}, `Earlier answers (${count(earlier.length)})`),
  );
  // The end stands between the two, so that answering the last new item does not lead on into the old ones.
  const items = [...fresh, null, ...earlier];
  const rows = items.map((item, at) => (item ? row(item, at) : end));
  const list = el("ol.deck", { tabindex: 0, "aria-label": name, keydown, enter: () => move(place) }, rows);
  let place = 0;
  let isLeaving = false;

  function row({ id, shown }, at) {
    const choice = ({ label, value }) =>
      button(label, () => answer(at, isSame(ledger.answerOf(id), value) ? "" : value), { value, tabindex: -1 });
    const here = () => highlight(at);
    const parts = [el("div", {}, shown, el("p.note", { hidden: true })), el("div.buttons", {}, choices.map(choice))];
    return el("li", { mousedown: here, focusin: here }, parts);
  }

  const isStale = () => isLeaving || list.closest("[aria-busy=true]");

  function answer(at, value) {
    if (isStale()) return;
    ledger.answer(items[at].id, value);
    move(value ? at + 1 : at);
  }

  function answerByKey(value) {
    if (!items[place]) return;
    if (isInSight(rows[place])) answer(place, value);
    else rows[place].scrollIntoView({ block: "start" });
  }

  function undo() {
    const id = !isStale() && ledger.undo();
    if (id) move(items.findIndex(item => item?.id === id));
  }

  async function goOn() {
    isLeaving = true;
    await allSent();
    if (ledger.failures.length) retry.focus();
    else await more.action();
    isLeaving = false;
  }

  function highlight(to) {
    rows[place].removeAttribute("aria-current");
    place = Math.min(Math.max(to, 0), rows.length - 1);
    rows[place].setAttribute("aria-current", "step");
  }

  function move(to) {
    highlight(to);
    list.focus({ preventScroll: true });
    rows[place].scrollIntoView({ block: "nearest" });
  }

  function keydown(event) {
    const action = {
      ...Object.fromEntries(choices.map(({ key, value }) => [key, () => answerByKey(value)])),
      u: undo,
      m: goOn,
      e: () => rows[place].querySelector("a")?.click(),
      arrowdown: () => move(place + 1),
      arrowup: () => move(place - 1),
    }[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A key that is held down must not answer for items that nobody has read.
    if (!event.repeat || event.key.startsWith("Arrow")) action();
  }

  function paint() {
    for (const [at, item] of items.entries()) if (item) paintRow(rows[at], ledger, item.id);
    const failed = ledger.failures.length;
    const saving = ledger.unsaved.size > failed;
    fill(said, status(ledger.saved), failed > 0 && el("b", {}, ` Not saved: ${failed}.`), saving && " Saving…");
    retry.hidden = !failed;
  }

  const ids = new Set(items.map(item => item?.id));
  ledger.changes = ledger.changes.filter(([id]) => ids.has(id));
  ledger.onChange = paint;
  highlight(items.findIndex(item => !item || !ledger.answerOf(item.id)));
  paint();
  const tools = el("div.tools", {}, said, retry, button("Undo", undo), button("More", goOn));
  return { list, tools: [legend(choices, list), tools] };
}

function paintRow(row, ledger, id) {
  const error = ledger.unsaved.get(id)?.error;
  const value = error ? (ledger.saved.get(id) ?? "") : ledger.answerOf(id);
  if (row.dataset.answer === value && row.dataset.error === (error ?? "")) return;
  Object.assign(row.dataset, { answer: value, error: error ?? "" });
  for (const choice of row.querySelectorAll(".buttons button"))
    choice.ariaPressed = String(isSame(choice.value, value));
  Object.assign(row.querySelector(".note"), { hidden: !error, textContent: error ? `Not saved. ${error}` : "" });
}

/** Whether a row's word is within the window, with nothing in front of it. */
function isInSight(row) {
  const [{ left, top, width, height }] = row.querySelector(".subject").getClientRects();
  return row.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}

function legend(choices, list) {
  const evidence = list.querySelector("a") ? [["e", "evidence"]] : [];
  const keyed = choices.filter(({ key }) => key).map(({ key, value }) => [key, value]);
  const keys = [...keyed, ["u", "undo"], ["↑↓", "move"], ...evidence, ["m", "more"]];
  return [
    el(
      "p.legend",
      {},
      keys.map(([key, does]) => el("span", {}, el("kbd", {}, key), does)),
    ),
    el("p.caption", {}, "To answer by key, click a row, or press Enter again where you typed."),
  ];
}
