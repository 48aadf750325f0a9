import { addressOf, joined, pick } from "../address.js";
import { submit, text, words } from "../controls.js";
import { el, spaced } from "../dom.js";
import { intervals } from "../parts.js";
import {
  columnMenus,
  corpora,
  inSeries,
  inTexts,
  plainColumns,
  seriesOf,
  sourceMenu,
  sourceOf,
  whyNoGroups,
} from "../sources.js";
import { column, figures, numbers, table, wordColumn } from "../tables.js";
import { TABLES } from "../takeaway.js";
import { countColumns, listed, ownEvidence, pColumn } from "./collocates.js";

const TOLD = 3;
const OPTIONS = ["by", "split", "between", "unit", "control", "where", "words", "wordnet"];

export default {
  label: "Changes",
  question: "Which words changed most?",
  readsTexts: true,
  about: async (_, state) =>
    (!state.series && (await whyNoGroups(state))) ||
    "Every word is ranked by how much its contexts differ between two periods of a series, or between two groups of " +
      "a corpus. The first time, that takes up to a minute.",

  /** A series comes first, unless a corpus that is not one was chosen. */
  settle(state, loaded) {
    const own = corpora(loaded).find(space => space.name === state.space);
    const series = own ? "" : seriesOf(corpora(loaded))[0];
    return series && !state.series ? inSeries(state, loaded, series) : inTexts(state, loaded);
  },

  // A look at the tab must not start all that work.
  options: state =>
    (state.series && state.compare) || state.by ? { ...sourceOf(state), ...pick(state, OPTIONS) } : null,

  controls: (state, loaded) =>
    Boolean(state.space) && [
      words("words", "Words", state.words, "Every word, or only these", state.space),
      sourceMenu(state, corpora(loaded)),
      !state.series && [columnMenus(state, ["by"]), text("split", "Split at", state.split)],
      text("between", "Between", state.between, state.series ? "Two periods" : "Two groups"),
      columnMenus(state, ["unit", "control"]),
      text("where", "Where", state.where, "column=value"),
      el("input", { type: "hidden", name: "compare", value: "yes" }),
      submit("Compare"),
    ],

  async examples(state) {
    if (state.series) return [[`The first period of ${state.series} against the last`, { compare: "yes" }]];
    return (await plainColumns(state)).map(by => [`By ${by}`, { by }]);
  },

  evidence(state, { changed, arrived, left, lines }) {
    const row = changed.find(own => own.word === state.word);
    const moved = (title, rows) =>
      rows?.length > 0 && [
        el("h3", {}, title),
        table([column("word", own => spaced(own.word)), ...countColumns(rows)], rows),
      ];
    const [counts, quotations] = ownEvidence(state.word, [...changed, ...arrived, ...left], lines);
    const next = state.series
      ? { view: "timeline", ...pick(state, ["series", "between"]) }
      : { view: "groups", ...pick(state, ["space", "by", "split", "where"]) };
    const href = addressOf({ ...next, ...pick(state, ["unit", "control", "wordnet"]), seeds: joined([state.word]) });
    const onward = el("div.buttons", {}, el("a.button", { href }, "Test the words near it"));
    return { own: [counts, moved("Came near it", row?.came), moved("Went", row?.went), onward, quotations] };
  },

  draw({ changed, changed_count: total, arrived, left, tables }, state) {
    const interval = intervals(changed.flatMap(row => [row.low, row.high]));
    const names = rows =>
      rows
        .slice(0, TOLD)
        .map(row => spaced(row.word))
        .join(", ");
    const moved = row =>
      row.came.length + row.went.length > 0 && el("span.behind", {}, `${names(row.went)} → ${names(row.came)}`);
    const columns = [
      column("word", row => [wordColumn.cell(row), moved(row)]),
      figures("", row => interval(row.change, row.low, row.high)),
      numbers("change", row => row.change?.toFixed(2)),
      pColumn,
      ...countColumns(changed),
    ];
    const side = (title, rows) =>
      rows.length > 0 &&
      el("div.card", {}, listed(title, rows, [wordColumn, ...countColumns(rows)], tables.arrived.caption));
    return {
      main: listed(
        state.words ? "The words" : "Words whose contexts changed",
        changed,
        columns,
        tables.changed.caption,
        total,
      ),
      beside: [side("New", arrived), side("Gone", left)],
      files: changed.length ? undefined : TABLES,
    };
  },
};
