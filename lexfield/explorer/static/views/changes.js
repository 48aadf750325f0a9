import { addressOf, joined, pick } from "../address.js";
import { el, spaced } from "../dom.js";
import { corpora, inSeries, inTexts, plainColumns, seriesOf, whyNoGroups } from "../sources.js";
import { column, columnsOf, countColumns, table, wordColumn } from "../tables.js";
import { TABLES } from "../takeaway.js";
import { listed, ownEvidence } from "./findings.js";

const TOLD = 3;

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
  isAsked: state => Boolean((state.series && state.compare) || state.by),
  changes: state => ({ between: { hint: state.series ? "Two periods" : "Two groups" } }),
  button: "Compare",
  finishForm: parts => [parts, el("input", { type: "hidden", name: "compare", value: "yes" })],

  async examples(state) {
    if (state.series) return [[`The first period of ${state.series} against the last`, { compare: "yes" }]];
    return (await plainColumns(state)).map(by => [`By ${by}`, { by }]);
  },

  evidence(state, { tables, lines }) {
    const [changed, arrived, left] = [tables.changed.rows, tables.arrived.rows, tables.left.rows];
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

  draw({ tables: { changed, arrived, left } }, state) {
    const names = rows =>
      rows
        .slice(0, TOLD)
        .map(row => spaced(row.word))
        .join(", ");
    const moved = row =>
      row.came.length + row.went.length > 0 && el("span.behind", {}, `${names(row.went)} → ${names(row.came)}`);
    const columns = columnsOf(changed, { word: row => [wordColumn.cell(row), moved(row)] });
    const side = (title, listing) => listing.total > 0 && el("div.card", {}, listed({ ...listing, title }));
    return {
      main: listed({ ...changed, title: state.words ? "The words" : "Words whose contexts changed" }, columns),
      beside: [side("New", arrived), side("Gone", left)],
      files: changed.total ? undefined : TABLES,
    };
  },
};
