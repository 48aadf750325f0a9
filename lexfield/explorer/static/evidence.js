// Why a word is there: the panel that any word opens.

import { addressOf, change, joined, pick } from "./address.js";
import { button, byId, el, fill, focused, percent, spaced } from "./dom.js";
import { bar, caption, countLink, firstOf, notes, quotation } from "./parts.js";
import { fetchView, Lane } from "./requests.js";
import { column, figures, table } from "./tables.js";
import { takeAway } from "./takeaway.js";

const FIRST_SENSES = 3;
const panel = byId("evidence");
const lane = new Lane();
let opened = "";

/**
 * Show a word's evidence. The view says how in `about`:
 *   own        what the view itself has on the word, which comes first
 *   options    those of `explain`, unless it has nothing to say of this word
 *   seeds      the key of the view's list that the word could join
 *   hasNumbers whether the view ranks or counts in a way of its own, which explain's numbers would seem to contradict
 */
export function showEvidence(state, shown, about) {
  const options = about.options && { ...pick(state, ["space", "wordnet", "skip_missing", "word"]), ...about.options };
  const key = JSON.stringify([state.word, options]);
  markWord(state.word);
  if (key === opened) return;
  opened = key;
  const close = button("×", () => change({ word: "" }), { class: "close", "aria-label": "Close", "data-key": "close" });
  const heading = el("div.heading", {}, el("h2", {}, spaced(state.word)), close);
  const list = about.seeds && shown.typed[about.seeds];
  const larger = list && addressOf({ ...state, word: "", [about.seeds]: joined([...list, state.word]) });
  const told = found => [
    finding(found, about),
    actions(larger, options, found),
    details(found, about),
    takeAway("evidence", options, found),
  ];

  fill(panel, heading, about.own);
  panel.hidden = false;
  panel.ariaBusy = "true";
  // In a wide window the column scrolls, and in a narrow one the panel does.
  for (const box of [panel, panel.parentElement]) box?.scrollTo(0, 0);
  panel.focus({ preventScroll: true });
  lane
    .only(async signal => options && told(await fetchView("evidence", options, signal)))
    .catch(error => notes([error.message]))
    .then(parts => {
      panel.append(el("div", {}, parts));
      panel.ariaBusy = "false";
    });
}

export function hideEvidence() {
  const word = panel.contains(focused()) && document.querySelector("a.word[aria-current]");
  lane.cancel();
  opened = "";
  panel.hidden = true;
  markWord(null);
  if (word instanceof HTMLElement) word.focus();
}

function markWord(word) {
  for (const link of document.querySelectorAll("[data-word]")) {
    link.ariaCurrent = link.getAttribute("data-word") === word ? "true" : null;
  }
}

function finding(found, about) {
  return [
    el("p.finding", {}, found.verdict),
    [found.link_evidence, found.borderline_evidence].map(told => told && el("p.link", {}, told)),
    !about.hasNumbers && caption(found.ranks),
  ];
}

function actions(larger, options, { word, browser }) {
  const field = { view: "field", ...pick(options, ["space", "wordnet"]), seeds: word };
  const login = `Log in as ${browser.username}. \`lexfield browser\` shows the password.`;
  return el(
    "div.buttons",
    {},
    larger && el("a.button", { href: larger }, "Add as a seed"),
    el("a.button", { href: addressOf(field) }, "Its own field"),
    el("a.button", { href: browser.url, target: "_blank", rel: "noreferrer", title: login }, "Neo4j Browser"),
  );
}

function details(found, about) {
  const sense = ([name, gloss]) => el("li", {}, el("code", {}, name), " ", gloss);
  const senses = Object.entries(found.senses);
  return [
    senses.length > 0 && el("h3", {}, "Definitions"),
    firstOf("definitions", senses, FIRST_SENSES, some => el("ul.plain", {}, some.map(sense))),
    found.in_corpus && !about.hasNumbers && inCorpus(found),
    found.wordnet_path.length > 0 && path(`Likeliest path in ${found.wordnet}, through any sense`, found.wordnet_path),
    path(`Likeliest path in ${found.space}`, found.embedding_path),
    found.shares.length > 1 && shares(found),
    notes(found.notes, found.shortened),
  ];
}

function inCorpus({ word, seeds, space, spread, spread_near_seeds: near, in_corpus: told, cited_lines: lines }) {
  const all = { words: word, space };
  return [
    el("h3", {}, `In the texts of ${space}`),
    caption(told),
    spread &&
      caption([
        "Read all ",
        countLink({ uses: spread.uses, lines: all }),
        ", or the ",
        countLink({ uses: near.uses, lines: { ...all, near: joined(seeds) } }),
        " near a seed.",
      ]),
    lines.map(quotation),
  ];
}

function path(title, steps) {
  const arrow = relation => (relation === "NEAR" ? " → " : ` ${spaced(relation).toLowerCase()} → `);
  const rest = steps.map(step => [el("span.soft", {}, arrow(step.relation)), step.target]);
  return [el("h3", {}, title), el("p.path", {}, steps.length ? [steps[0].source, rest] : "There is none.")];
}

function shares(found) {
  const drawn = (share, verdict) =>
    share !== null && el("span.share", {}, el("span.number", {}, percent(share)), bar(share, verdict));
  const columns = [
    column("seed", row => row.seed),
    figures(found.wordnet, row => drawn(row.wordnet_share, "definitional")),
    figures(found.space, row => drawn(row.embedding_share, "associative")),
  ];
  return [el("h3", {}, "Each seed's share of its score"), el("div.shares", {}, table(columns, found.shares))];
}
