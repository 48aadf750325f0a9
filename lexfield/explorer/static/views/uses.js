// A word's senses. The first look gives leads; shares come only from lines that the user has coded.

import { addressOf, joined, pick } from "../address.js";
import { submit, text, words } from "../controls.js";
import { count, el, percent } from "../dom.js";
import { caption, card, countLink, folded, intervals, quotation } from "../parts.js";
import { columnMenus, corpora, inTexts, NO_CORPUS, sourceMenu, sourceOf } from "../sources.js";
import { column, figures, numbers, table } from "../tables.js";
import { coding } from "./coding.js";

const OPTIONS = ["by", "split", "where", "except_", "review", "wordnet"];
const TYPICAL = 2;

// The address has the word as `words`, since `word` is the one whose evidence is open.
const optionsOf = state => ({
  word: state.words,
  ...sourceOf(state),
  ...pick(state, state.by || state.series ? [...OPTIONS, "unit"] : OPTIONS),
});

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
  options: state => (state.words ? optionsOf(state) : null),

  controls: (state, loaded) =>
    Boolean(state.space) && [
      words("words", "Word", state.words, "One word or phrase", state.space),
      text("except_", "Except", state.except_, "A phrase"),
      sourceMenu(state, corpora(loaded)),
      !state.series && [columnMenus(state, ["by"]), text("split", "Split at", state.split)],
      (state.by || state.series) && columnMenus(state, ["unit"]),
      text("where", "Where", state.where, "column=value"),
      text("review", "Review file", state.review),
      submit("Show"),
    ],
  examples: (_, lists) => lists.map(list => list.split(" ")[0]).map(word => [word, { words: word }]),

  draw(shown, state, refresh) {
    const lines = { words: joined([state.words]), ...sourceOf(state), ...pick(state, ["where", "except_"]) };
    const all = caption(["Read all ", countLink({ uses: shown.uses, lines }), " uses."]);
    const { main, beside, deck } = coding(shown, optionsOf(state), refresh);
    const leads = () => shown.kinds.map(kind => drawnKind(kind, lines));
    // The kinds would sway a coder, so they are put away once there are lines to code.
    const first = deck ? folded("kinds", "Kinds of use", leads) : leads();
    return {
      main: [shown.shares.length > 0 && shares(shown.shares), all, first, deck && main],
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

function shares(rows) {
  const interval = intervals([1]);
  const bySense = [...Map.groupBy(rows, row => row.sense).values()].flat();
  const columns = [
    column("label", row => row.sense),
    rows.some(row => row.group !== null) && column("in", row => row.group ?? "all"),
    figures("", row => interval(row.share, row.low, row.high)),
    numbers("share", row => percent(row.share)),
    numbers("95% interval", row => `${percent(row.low)} to ${percent(row.high)}`),
    numbers("coded", row => count(row.coded)),
  ];
  return el("section", { "aria-label": "Shares" }, el("h2", {}, "Shares"), table(columns, bySense));
}
