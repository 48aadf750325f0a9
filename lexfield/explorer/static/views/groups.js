import { card, firstOf } from "../parts.js";
import { inTexts, plainColumns, whyNoGroups } from "../sources.js";
import { printed } from "../tables.js";
import { TABLES } from "../takeaway.js";
import { FIRST_ROWS, listed, ownEvidence, seedUses, weakerFindings } from "./findings.js";

export default {
  label: "Groups",
  question: "Do groups of documents use these words differently?",
  readsTexts: true,
  about: async (_, state) =>
    (await whyNoGroups(state)) ??
    "Choose a column of the corpus's metadata under By. With seeds, you get the words that stand near them more in " +
      "one group; without, each group's keywords. A column of many numbers or dates is tested for a trend, unless " +
      "you split it. The unit is what counts as independent, such as an author.",
  settle: inTexts,
  isAsked: state => Boolean(state.by),
  changes: () => ({ seeds: { hint: "A few words, or none for keywords" } }),
  button: "Test",

  async examples(state, lists) {
    const seeds = state.seeds ?? lists[0];
    return (await plainColumns(state)).map(by => [`${seeds ?? "Keywords"}, by ${by}`, { seeds, by }]);
  },

  evidence: (state, { tables: { differing, leads }, lines }) => ({
    own: ownEvidence(state.word, [...differing.rows, ...leads.rows], lines),
    options: state.seeds && { seeds: state.seeds, skip_missing: "yes" },
    seeds: "seeds",
    hasNumbers: true,
  }),

  draw(shown) {
    const { tables, seed_uses: uses } = shown;
    const help = `A count opens its lines. The effect has its 95% interval. ${tables.differing.caption}`;
    return {
      main: [listed({ ...tables.differing, caption: help }), weakerFindings(shown)],
      beside: [
        uses.length > 0 && card("Uses of the seeds", firstOf("seed uses", uses, FIRST_ROWS, seedUses)),
        tables.groups && card("What was tested", printed(tables.groups)),
      ],
      files: tables.differing.total ? undefined : TABLES,
    };
  },
};
