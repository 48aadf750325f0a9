import { addressOf, pick } from "../address.js";
import { menu, submit, text, words } from "../controls.js";
import { count, el } from "../dom.js";
import { card, countLink, quotation } from "../parts.js";
import { corpora, inTexts, NO_CORPUS, sourceMenu, sourceOf } from "../sources.js";
import { column, numbers, table } from "../tables.js";
import { TABLES } from "../takeaway.js";

const FILTERS = ["words", "near", "where", "except_", "lower_case", "wordnet"];
const SIZES = [50, 200, 1_000, 5_000];
const CAPITALS = [
  ["", "Any"],
  ["yes", "Lower case, and in no compound"],
];

export default {
  label: "Lines",
  question: "Where is this word used?",
  readsTexts: true,
  keepsToItself: true,
  about: (_, state) =>
    state.space
      ? "Type a word or a phrase, and read its lines from across the corpus. Keep those near other words, or those " +
        "of some documents, as in year<1880; gender=F."
      : NO_CORPUS,
  settle: inTexts,
  options: state =>
    state.words ? { ...sourceOf(state), ...pick(state, FILTERS), show: state.show ?? String(SIZES[0]) } : null,

  controls: (state, loaded) =>
    Boolean(state.space) && [
      words("words", "Words", state.words ?? state.seeds, 'A word, or "a phrase"', state.space),
      words("near", "Near", state.near, "Optional", state.space),
      text("except_", "Except", state.except_, "A phrase"),
      text("where", "Where", state.where, "column=value"),
      sourceMenu(state, corpora(loaded)),
      menu("lower_case", "Capitals", state.lower_case, CAPITALS),
      menu(
        "show",
        "Show",
        state.show,
        SIZES.map(size => [String(size), count(size)]),
      ),
      submit("Find"),
    ],
  examples: (_, lists) => lists.map(list => list.split(" ")[0]).map(word => [word, { words: word }]),

  draw({ lines, uses, periods }, state) {
    const larger = lines.length < uses && SIZES.find(size => size > lines.length);
    const inPeriod = row => countLink({ uses: row.uses, lines: { ...pick(state, FILTERS), space: row.space } });
    const columns = [
      column("period", row => row.period),
      numbers("uses", inPeriod),
      numbers("documents", row => count(row.documents)),
      numbers("in a million words", row => row.per_million?.toFixed(1)),
    ];
    return {
      main: [
        el("div.concordance", {}, lines.map(quotation)),
        larger &&
          el(
            "div.buttons",
            {},
            el(
              "a.button",
              { href: addressOf({ ...state, show: larger }) },
              `Show ${count(Math.min(larger, uses))} lines`,
            ),
          ),
      ],
      beside: periods.length > 0 && card("Uses in each period", table(columns, periods)),
      files: TABLES,
    };
  },
};
