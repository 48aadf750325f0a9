import { addressOf, joined, pick } from "../address.js";
import { count, el, percent, spaced } from "../dom.js";
import { bar, caption, card, firstOf } from "../parts.js";
import { column, figures, numbers, printed, table } from "../tables.js";

const [FIRST_THEMES, FIRST_WORDS, FIRST_PAIRS] = [20, 12, 24];

export default {
  label: "Atlas",
  question: "How much of this space does the dictionary explain?",
  about: () =>
    "The atlas makes a field for every word, and groups what the dictionary cannot explain into themes. It takes a " +
    "minute or two the first time, and is then kept.",
  // A look at the tab must not start all that work, so until it is asked for, only a cached atlas will do.
  always: state => ({ cached: state.make ? "no" : "yes" }),
  isAsked: () => true,
  invites: error => error.details?.options?.includes("cached"),
  examples: state => [[`The atlas of ${state.space}`, { make: "yes" }]],

  draw({ themes, pairs, pair_count: pairCount, links, tables, closing }, state) {
    const fieldOf = (kind, label, seed, word) =>
      el(
        kind,
        { href: addressOf({ view: "field", ...pick(state, ["space", "wordnet"]), seeds: joined(seed), word }) },
        spaced(label),
      );
    const words = listed => listed.map(word => fieldOf("a.word", word, [word]));
    const pair = ({ word, other }) => fieldOf("a.word", `${word} – ${other}`, [word], other);
    const theme = own =>
      el(
        "div",
        {},
        el("dt", {}, fieldOf("a.named", own.name, own.words.slice(0, 3))),
        el("dd", {}, firstOf(`theme ${own.name}`, own.words, FIRST_WORDS, words)),
      );
    const strongest =
      pairs.length < pairCount
        ? `These are the first ${count(pairs.length)} of ${count(pairCount)}; the report has more. `
        : "";
    return {
      main: [
        el("h2", {}, "The strongest pairs that the dictionary does not link"),
        caption(`${strongest}A pair opens the first word's field, with the evidence for the second.`),
        el(
          "div.pairs",
          {},
          firstOf("pairs", pairs, FIRST_PAIRS, some => some.map(pair)),
        ),
        el("h2", {}, `Themes that the dictionary does not explain (${count(themes.length)})`),
        caption("A theme's name opens the field of its three central words, and any word opens its own."),
        firstOf("themes", themes, FIRST_THEMES, some => el("dl.links.themes", {}, some.map(theme))),
      ],
      beside: [
        card("By link", byLink(links), caption(`A mark shows the share of unrelated words. ${closing.join(" ")}`)),
        [tables.groups, tables.misplaced].map(own => own.rows.length > 0 && card(own.title, printed(own))),
      ],
    };
  },
};

function byLink(links) {
  const longest = Math.max(...links.flatMap(row => [row.explained, row.explained_by_chance])) || 1;
  const drawn = ({ explained, verdict, explained_by_chance: byChance }) =>
    bar(explained / longest, verdict, byChance === null ? null : byChance / longest);
  const columns = [
    column("link", row => spaced(row.link)),
    figures("", drawn),
    numbers("share", row => percent(row.explained)),
  ];
  return el("div.by-link", {}, table(columns, links));
}
