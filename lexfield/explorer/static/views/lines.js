import { addressOf } from "../address.js";
import { count, el } from "../dom.js";
import { card, countLink, quotation } from "../parts.js";
import { inTexts, NO_CORPUS } from "../sources.js";
import { declared } from "../tables.js";
import { TABLES } from "../takeaway.js";

const SIZES = [50, 200, 1_000, 5_000];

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
  isAsked: state => Boolean(state.words),
  changes: state => ({ words: { value: state.words ?? state.seeds } }),
  always: state => ({ show: state.show ?? String(SIZES[0]) }),
  button: "Find",
  examples: (_, lists) => lists.map(list => list.split(" ")[0]).map(word => [word, { words: word }]),

  draw({ lines, uses, tables: { periods } }, state, _, { series, show, ...filters }) {
    const larger = lines.length < uses && SIZES.find(size => size > lines.length);
    const inPeriod = row => countLink({ uses: row.uses, lines: { ...filters, space: row.space } });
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
      beside: periods.rows.length > 0 && card(periods.title, declared(periods, { uses: inPeriod })),
      files: TABLES,
    };
  },
};
