// Parts that several views share.

import { addressOf, current } from "./address.js";
import { button, count, el, fill, signed, spaced } from "./dom.js";

const FEW_COLUMNS = 6;
const CITED = ["author", "speaker", "country", "title", "date", "year"];

/** A word that opens its evidence. */
export function wordLink(word) {
  const state = current();
  const marks = { "data-word": word, "data-key": `word ${word}`, "aria-current": state.word === word && "true" };
  return el("a.word", { href: addressOf({ ...state, word }), dir: "auto", ...marks }, spaced(word));
}

/** A number of `uses`. `lines` has the options with which the concordance finds them, where it can. */
export function countLink({ uses, lines }) {
  if (uses === null) return null;
  if (!lines || !uses) return count(uses);
  return el("a.count", { href: addressOf({ view: "lines", ...lines }), title: "Show these lines" }, count(uses));
}

export const card = (title, ...inside) => el("section.card", {}, el("h2", {}, title), inside);
export const caption = text => Boolean(text) && el("p.caption", {}, text);
export const notes = (lines, shortened) => lines.map(line => el("p.note", {}, prose(line, shortened)));

/** Each typed word that was read as something else. The notes sum these up. */
export function readings(readAs) {
  const told = ({ typed, word, why }) => el("li", {}, `${typed} → ${spaced(word)} (${why})`);
  const listed = () => el("ul.plain.caption.read-as", {}, readAs.map(told));
  return readAs.length > 0 && folded("read as", `Words read otherwise than typed (${count(readAs.length)})`, listed);
}

/** A button within a line of text, which gives way to the rest of that text. */
function opening(label, rest) {
  const box = el(
    "span",
    {},
    " ",
    button(label, () => fill(box, rest), { class: "inline" }),
  );
  return box;
}

/** A sentence in which each "and 42 more" opens. `shortened` has, for the text of such a list, what it leaves out. */
export function prose(text, shortened = {}) {
  const list = Object.keys(shortened).find(own => text.includes(own));
  if (!list) return text;
  const [start, end] = [text.indexOf(list) + list.lastIndexOf(" and "), text.indexOf(list) + list.length];
  const rest = opening(text.slice(start + 1, end), `, ${shortened[list].join(", ")}`);
  return [prose(text.slice(0, start), shortened), rest, prose(text.slice(end), shortened)];
}

/** A part that is drawn only when it is opened. Back opens it again by its name. */
export function folded(name, label, draw) {
  const inside = el("div", {});
  const toggle = () => inside.hasChildNodes() || fill(inside, draw());
  return el("details.more", { toggle, "data-part": name }, el("summary", {}, label), inside);
}

/** The first items of a list, and the rest behind their number. */
export function firstOf(name, items, first, draw) {
  const rest = items.slice(first);
  return [draw(items.slice(0, first)), rest.length > 0 && folded(name, `${count(rest.length)} more`, () => draw(rest))];
}

/** Where a line is from. Of many columns, those that a citation needs come first, and the rest open. */
function source({ document, position, period, metadata = {} }) {
  const facts = Object.entries(metadata);
  const isShown = ([name, _value]) => facts.length <= FEW_COLUMNS || CITED.includes(name.toLowerCase());
  const told = some => some.map(([name, value]) => ` · ${name} ${value}`).join("");
  const rest = facts.filter(fact => !isShown(fact));
  const place = `${period ? `${period} · ` : ""}${document}, word ${position}`;
  return el(
    "cite",
    {},
    place,
    told(facts.filter(isShown)),
    rest.length > 0 && opening(`and ${rest.length} more`, told(rest)),
  );
}

export function quotation(line) {
  return el("blockquote", { dir: "auto" }, `${line.left} `, el("mark", {}, line.word), ` ${line.right}`, source(line));
}

/** A bar that fills a share of its track, with a mark at what chance would give. */
export function bar(share, verdict, byChance) {
  return el(
    "span.track",
    { "aria-hidden": "true", "data-verdict": verdict },
    el("span.bar", { style: { width: `${100 * share}%` } }),
    Number.isFinite(byChance) && el("span.chance", { style: { left: `${100 * byChance}%` } }),
  );
}

/** Return a function that draws a value as a dot on its interval, on one scale that holds zero and all of `values`. */
export function intervals(values) {
  const known = values.filter(Number.isFinite);
  const [least, most] = [Math.min(0, ...known), Math.max(0, ...known)];
  const along = value => `${(100 * value) / (most - least || 1)}%`;
  return (value, low, high) => {
    const hasInterval = Number.isFinite(low) && Number.isFinite(high);
    return el(
      "span.interval",
      { title: hasInterval && `${signed(low)} to ${signed(high)}` },
      el("span.zero", { style: { left: along(-least) } }),
      hasInterval && el("span.span", { style: { left: along(low - least), width: along(high - low) } }),
      el("span.dot", { style: { left: along(value - least) } }),
    );
  };
}
