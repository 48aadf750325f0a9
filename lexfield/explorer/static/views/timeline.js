import { joined } from "../address.js";
import { count, el } from "../dom.js";
import { caption, card } from "../parts.js";
import { inSeries, seriesOf } from "../sources.js";
import { column, countColumns, numbers, printed, table, wordColumn } from "../tables.js";
import { chart, linearScale, rankScale } from "./chart.js";
import { listed, ownEvidence, seedUses, weakerFindings } from "./findings.js";

export default {
  label: "Timeline",
  question: "How did the words near these change?",
  readsTexts: true,
  about: loaded =>
    seriesOf(loaded.spaces).length
      ? "Follow some seeds through the periods of a series, and see which words rose and fell near them."
      : "This needs a series of periods. Load one with `lexfield load --series NAME --corpus PATH`.",

  settle(state, loaded) {
    const own = loaded.spaces.find(space => space.name === state.space)?.series;
    return inSeries(state, loaded, state.series ?? own ?? seriesOf(loaded.spaces)[0]);
  },

  // The noise floor is for ranks, and takes minutes of training the first time.
  always: () => ({ no_noise_floor: "yes" }),
  isAsked: state => Boolean(state.seeds && state.series),
  changes: () => ({ between: { hint: "Two periods" } }),
  button: "Show",

  examples: (_, lists) => lists.map(seeds => [seeds, { seeds }]),

  /** A word is explained in the period that has most of it, and from the seeds that the timeline's own ranks use. */
  evidence(state, shown) {
    const { periods, rates, ranks, spaces, ranked_seeds: seeds } = shown;
    const rows = rates
      ? [...["rose", "fell", "leads"].flatMap(name => shown.tables[name].rows), ...shown.followed]
      : [];
    const counts = rows.find(row => row.word === state.word)?.counts ?? [];
    const ranked = ranks.find(row => row.word === state.word)?.values ?? [];
    const nearness = periods.map((period, place) =>
      rates ? (counts.find(own => own.group === period)?.uses ?? 0) : 1 / (ranked[place] ?? Infinity),
    );
    const space = spaces[nearness.lastIndexOf(Math.max(...nearness))];
    const rankColumns = [
      column("in", place => periods[place]),
      numbers("rank", place => (ranked[place] ? count(ranked[place]) : "missing")),
    ];
    return {
      own: rates ? ownEvidence(state.word, rows, shown.lines) : table(rankColumns, [...ranked.keys()]),
      options: seeds.length > 0 && { seeds: joined(seeds), space, skip_missing: "yes" },
      seeds: "seeds",
      hasNumbers: true,
    };
  },

  draw(shown, state) {
    const { change } = shown.tables;
    const { main, beside } = shown.rates ? counted(shown, state) : ranked(shown);
    return { main: [main, el("h2", {}, change.title), printed(change)], beside };
  },
};

function counted(shown, state) {
  const { periods, rates, followed, tables } = shown;
  const moved = (title, listing) => listed({ ...listing, title, caption: "" });
  const label = "Uses in 1,000 words near the seeds";
  return {
    main: [
      (state.words || !(tables.rose.total + tables.fell.total)) &&
        listed({ title: "Words followed", rows: followed }, [wordColumn, ...countColumns(followed)]),
      moved("Rose", tables.rose),
      moved("Fell", tables.fell),
      caption(`A count is of uses within six words of a seed, and opens those lines. ${tables.counts.caption}`),
      weakerFindings(shown),
    ],
    beside: [
      rates.length > 0 && card(label, chart({ label, periods, courses: rates, scaleOf: linearScale, level: null })),
      card("Uses of the seeds", seedUses(shown.seed_uses)),
    ],
  };
}

function ranked({ tables: { ranks: own }, periods, ranks, drawn, top }) {
  const courses = ranks.filter(course => drawn.includes(course.word));
  const label = "Rank by period";
  return {
    main: [el("h2", {}, own.title), printed({ ...own, numeric: own.headings.map((_, place) => place > 0) }, 0)],
    beside: card(
      label,
      chart({ label, periods, courses, scaleOf: rankScale, level: top }),
      caption(`1 is nearest. A gap means that the period lacks the word. The dashed line is rank ${count(top)}.`),
    ),
  };
}
