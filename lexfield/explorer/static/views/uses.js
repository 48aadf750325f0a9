// A word's senses. The first look gives leads; shares come only from lines that the user has coded.

import { addressOf, joined, pick } from "../address.js";
import { el } from "../dom.js";
import { caption, card, countLink, folded, quotation } from "../parts.js";
import { inTexts, NO_CORPUS, sourceOf } from "../sources.js";
import { declared } from "../tables.js";
import { coding } from "./coding.js";

const TYPICAL = 2;

export default {
  label: "Uses",
  question: "How often does this word mean this or that?",
  readsTexts: true,
  keepsToItself: true,
  about: (_, state) =>
    state.space
      ? "Type a word, and see the kinds of use that it has. Then give a random sample of its lines your own labels, " +
        "and you get each label's share, with an interval."
      : NO_CORPUS,
  settle: inTexts,
  isAsked: state => Boolean(state.words),
  // The address has the word as `words`, since `word` is the one whose evidence is open.
  changes: state => ({ word: { key: "words" }, ...(!state.by && !state.series && { unit: null, control: null }) }),
  button: "Show",
  examples: (_, lists) => lists.map(list => list.split(" ")[0]).map(word => [word, { words: word }]),

  draw(shown, state, refresh, options) {
    const lines = { words: joined([state.words]), ...sourceOf(state), ...pick(state, ["where", "except_"]) };
    const all = caption(["Read all ", countLink({ uses: shown.uses, lines }), " uses."]);
    const { main, beside, deck } = coding(shown, options, refresh);
    const leads = () => shown.kinds.map(kind => drawnKind(kind, lines));
    // The kinds would sway a coder, so they are put away once there are lines to code.
    const first = deck ? folded("kinds", "Kinds of use", leads) : leads();
    return {
      main: [shares(shown.tables.shares), all, first, deck && main],
      beside: deck ? beside : [card("Count the senses", main), beside],
      deck,
    };
  },
};

function drawnKind({ kind, share, collocates, phrases, lines, groups }, all) {
  const near = word => el("a.word", { href: addressOf({ view: "lines", ...all, near: joined([word]) }) }, word);
  const byGroup = Object.entries(groups ?? {}).map(([name, own]) => `${name} ${Math.round(100 * own)}%`);
  return el(
    "section.kind",
    {},
    el("h2", {}, `Kind ${kind}: ${Math.round(100 * share)}% of the uses`),
    el("p.pairs", {}, collocates.map(near)),
    caption(phrases.map(phrase => `“${phrase}”`).join(", ")),
    caption(byGroup.join(" · ")),
    lines.slice(0, TYPICAL).map(quotation),
  );
}

function shares(listing) {
  return (
    listing.rows.length > 0 && el("section", { "aria-label": "Shares" }, el("h2", {}, "Shares"), declared(listing))
  );
}
