// Giving lines a label by number keys. No label is ever suggested for a line.

import { deck, isSame } from "../deck.js";
import { button, count, el, fill } from "../dom.js";
import { ledgerOf } from "../ledger.js";
import { caption, card, notes } from "../parts.js";
import { ask, fetchView } from "../requests.js";

const BATCH = 30;
const ALWAYS = [
  { key: "0", value: "other" },
  { key: "x", value: "unclear" },
];

/** Return the `main` part and what goes `beside` it. There is a `deck` once the review file has lines. */
export function coding(shown, options, refresh) {
  const { review, to_code: lines } = shown;
  const [box, trouble] = [el("div", {}), el("div", {})];
  const drawLines = () =>
    fetchView("uses", { ...options, sample: String(BATCH) }).then(refresh, error =>
      fill(trouble, notes([error.message])),
    );
  if (!lines.length) {
    const told = `Give some random lines a label each. They are kept in ${review}.`;
    return { main: [el("p", {}, told), button(`Code ${BATCH} lines`, drawLines), trouble], beside: dictionary(shown) };
  }

  const saved = Object.fromEntries(lines.filter(line => line.sense).map(line => [line.key, line.sense]));
  const ledger = ledgerOf(review, saved, (key, sense) => ask("code", { review, key, sense }));
  const labels = new Labels(review, Object.values(saved));
  const item = ({ key, left, word, right }) => ({
    id: key,
    shown: el("blockquote", { dir: "auto" }, `${left} `, el("mark.subject", {}, word), ` ${right}`),
  });

  function draw() {
    const { list, tools } = deck({
      name: "Lines to code",
      ledger,
      fresh: lines.filter(line => !line.sense).map(item),
      earlier: lines.filter(line => line.sense).map(item),
      choices: labels.choices(),
      more: { label: "Work out the shares, and draw more lines", action: drawLines },
      status: coded => `Saved in ${review}: ${count(coded.size)} of ${count(lines.length)} lines are coded.`,
    });
    fill(box, tools, list);
    return list;
  }

  function add(label) {
    labels.add(label);
    draw();
  }

  function keydown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.target.value.trim()) add(event.target.value);
    else box.querySelector("ol").dispatchEvent(new Event("enter"));
    event.target.value = "";
  }

  const input = el("input", { keydown, placeholder: "Type it, then Enter", autocapitalize: "off" });
  const adding = el("label.control.new-label", {}, el("span", {}, "A new label"), input);
  return { main: [el("h2", {}, "Lines to code"), adding, trouble, box], beside: dictionary(shown, add), deck: draw() };
}

/** A review's labels. Each keeps its number for as long as the tab is open, whatever becomes of the others. */
class Labels {
  constructor(review, inFile) {
    this.name = `labels ${review}`;
    this.all = JSON.parse(sessionStorage.getItem(this.name) ?? "[]");
    for (const label of inFile) this.add(label);
  }

  add(typed) {
    const label = typed.trim().replace(/\s+/g, " ");
    if (!this.choices().some(choice => isSame(choice.value, label))) this.all.push(label);
    sessionStorage.setItem(this.name, JSON.stringify(this.all));
  }

  choices() {
    const own = this.all.map((value, place) => ({ key: place < 9 ? String(place + 1) : "", value }));
    return [...own, ...ALWAYS].map(choice => ({ ...choice, label: `${choice.key} ${choice.value}`.trim() }));
  }
}

function dictionary({ dictionary: senses }, add) {
  const entry = ({ sense, definition }) =>
    el(
      "li",
      {},
      el("code", {}, sense),
      ` ${definition} `,
      add && button("Use as a label", () => add(sense), { class: "inline" }),
    );
  const listed = el("ul.plain.senses", {}, senses.map(entry));
  return (
    senses.length > 0 &&
    card("The dictionary's senses", caption("These are only for help. Any labels will do."), listed)
  );
}
