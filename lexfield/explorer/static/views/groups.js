import { pick } from "../address.js";
import { spaceMenu, submit, text, words } from "../controls.js";
import { card, firstOf, intervals } from "../parts.js";
import { columnMenus, corpora, inTexts, plainColumns, whyNoGroups } from "../sources.js";
import { column, figures, printed } from "../tables.js";
import { TABLES } from "../takeaway.js";
import {
  collocateColumn,
  countColumns,
  FIRST_ROWS,
  listed,
  ownEvidence,
  pColumn,
  ratioColumn,
  seedUses,
  weakerFindings,
} from "./collocates.js";

const OPTIONS = ["seeds", "by", "unit", "control", "split", "where", "except_", "space", "wordnet", "skip_missing"];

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
  options: state => (state.by ? pick(state, OPTIONS) : null),

  controls: (state, loaded) =>
    Boolean(state.space) && [
      words("seeds", "Seeds", state.seeds, "A few words, or none for keywords", state.space),
      text("except_", "Except", state.except_, "A phrase"),
      spaceMenu(state, corpora(loaded)),
      columnMenus(state, ["by"]),
      text("split", "Split at", state.split),
      columnMenus(state, ["unit", "control"]),
      text("where", "Where", state.where, "column=value"),
      submit("Test"),
    ],

  async examples(state, lists) {
    const seeds = state.seeds ?? lists[0];
    return (await plainColumns(state)).map(by => [`${seeds ?? "Keywords"}, by ${by}`, { seeds, by }]);
  },

  evidence: (state, { differing, leads, lines }) => ({
    own: ownEvidence(state.word, [...differing, ...leads], lines),
    options: state.seeds && { seeds: state.seeds, skip_missing: "yes" },
    seeds: "seeds",
    hasNumbers: true,
  }),

  draw(shown) {
    const { tables, differing, seed_uses: uses } = shown;
    const interval = intervals(differing.flatMap(row => [row.low, row.high]));
    const side = row =>
      shown.trend ? (row.effect > 0 ? "rises" : "falls") : `${row.effect > 0 ? "more" : "less"} in ${row.group}`;
    const columns = [
      collocateColumn,
      column("", side),
      ...countColumns(differing),
      ratioColumn,
      figures("effect", row => interval(row.effect, row.low, row.high)),
      pColumn,
    ];
    const help = `A count opens its lines. The effect has its 95% interval. ${tables.differing.caption}`;
    return {
      main: [listed("Words that differ", differing, columns, help, shown.differing_count), weakerFindings(shown)],
      beside: [
        uses.length > 0 && card("Uses of the seeds", firstOf("seed uses", uses, FIRST_ROWS, seedUses)),
        tables.groups && card("What was tested", printed(tables.groups)),
      ],
      files: differing.length ? undefined : TABLES,
    };
  },
};
