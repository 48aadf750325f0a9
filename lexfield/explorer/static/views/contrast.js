import { addressOf, joined } from "../address.js";
import { count, el, signed, spaced } from "../dom.js";
import { bar, caption, card, countLink, firstOf, intervals } from "../parts.js";
import { inSeries } from "../sources.js";
import { column, declared, figures, numbers, table, wordColumn } from "../tables.js";
import { chart, linearScale } from "./chart.js";

const FIRST_WORDS = 20;
const range = ({ low, high }) => low !== null && `${signed(low)} to ${signed(high)}`;

export default {
  label: "Contrast",
  question: "What sets these apart from those?",
  about: () =>
    "Set two lists of seeds against each other, and see which words lean to each. Give targets, such as " +
    "occupations, to rank only those and to test whether they lean as a whole. In a corpus, each target gets an " +
    "interval. In a series, which needs targets, each gets a trend.",
  settle: (state, loaded) => (state.series ? inSeries(state, loaded) : null),
  isAsked: state => Boolean(state.seeds && state.versus),
  changes: () => ({ seeds: { hint: "One side" } }),
  button: "Show",
  examples: (_, lists) =>
    lists.slice(1, 3).map((versus, place) => [`${lists[place]} against ${versus}`, { seeds: lists[place], versus }]),
  evidence: (state, shown) => (shown.periods ? courseEvidence(state, shown) : positionEvidence(state, shown)),
  draw: (shown, state) => (shown.periods ? throughTime(shown) : positions(shown, state)),
};

function positions({ sides, wordnet, has_intervals: hasIntervals, further_poles: poles, tables, typed }, state) {
  const rows = sides.flatMap(side => side.words);
  const longest = Math.max(...rows.map(row => Math.abs(row.cosine_difference))) || 1;
  const interval = intervals(rows.flatMap(row => [row.low, row.high]));
  const drawn = (row, place) =>
    hasIntervals
      ? interval(row.cosine_difference, row.low, row.high)
      : bar(Math.abs(row.cosine_difference) / longest, place ? "second" : "first");
  const side = ({ title, size, words: own }, place) => {
    const columns = [
      wordColumn,
      figures("", row => drawn(row, place)),
      numbers(hasIntervals ? "position" : "cosine", row => signed(row.cosine_difference)),
      hasIntervals && numbers("95% interval", range),
      hasIntervals && numbers("uses", countLink),
      !hasIntervals && numbers(wordnet, row => row.wordnet_log_ratio !== null && signed(row.wordnet_log_ratio)),
    ];
    return el(
      "div",
      {},
      el("h2", {}, `${title} (${count(size)})`),
      size > 0 && firstOf(title, own, state.targets ? size : FIRST_WORDS, some => table(columns, some)),
      own.length < size && caption(`These are the first ${count(own.length)}. The CSV has them all.`),
    );
  };
  const pole = ({ seed, versus }) => {
    const larger = { seeds: joined([...typed.seeds, seed]), versus: joined([...typed.versus, versus]) };
    return el("a.button", { href: addressOf({ ...state, word: "", ...larger }) }, spaced(`${seed} – ${versus}`));
  };
  const help = [tables.words.caption, "Click a word for its link to the side that it is nearer."];
  return {
    main: el("div.sides", { "data-whole": hasIntervals }, sides.map(side)),
    beside: [
      card(
        "How to read it",
        help.map(text => el("p", {}, text)),
      ),
      poles.length > 0 && card("Opposites that could be further seeds", el("div.buttons", {}, poles.map(pole))),
    ],
  };
}

function positionEvidence(state, { sides, typed }) {
  const row = sides.flatMap(side => side.words).find(own => own.word === state.word);
  const list = row?.cosine_difference < 0 ? "versus" : "seeds";
  const moved =
    Number.isFinite(row?.seed_low) &&
    ` With one seed left out, it is ${range({ low: row.seed_low, high: row.seed_high })}.`;
  const position = row && el("p", {}, `Its position is ${signed(row.cosine_difference)}.`, moved);
  // `explain` would refuse such a word, or take Bill for bill.
  if (row && !row.is_ranked) {
    const why = `${spaced(row.word)} has a vector of its own, but is not among the words that ${state.space} ranks.`;
    return { own: [position, el("p", {}, `${why} So it has no rank, link or path.`)] };
  }
  // A contrast welcomes pronouns, which the wordnet lacks.
  return { own: position, options: { seeds: joined(typed[list]), skip_missing: "yes" }, seeds: list };
}

function throughTime({ periods, trends, names, tables }) {
  const surest = trends.toSorted((one, other) => (one.p_adjusted ?? 2) - (other.p_adjusted ?? 2));
  const courses = surest.map(({ word, course }) => ({
    word,
    values: periods.map(period => course.find(row => row.period === period)?.cosine_difference),
  }));
  const label = `Nearer ${names.seeds} (above 0) or ${names.versus}`;
  return {
    main: [el("h2", {}, tables.trends.title), declared(tables.trends), caption(tables.trends.caption)],
    beside: card(
      label,
      chart({ label, periods, courses, scaleOf: linearScale, level: 0 }),
      caption("Click a word for each period's interval and lines."),
    ),
  };
}

function courseEvidence(state, { trends }) {
  const columns = [
    column("in", row => row.period),
    numbers("position", row => row.cosine_difference !== null && signed(row.cosine_difference)),
    numbers("95% interval", range),
    numbers("uses", countLink),
  ];
  return { own: table(columns, trends.find(row => row.word === state.word)?.course ?? []) };
}
