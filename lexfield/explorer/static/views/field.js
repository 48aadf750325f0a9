import { pick } from "../address.js";
import { count, el, fill } from "../dom.js";
import { bar, caption, card, folded, wordLink } from "../parts.js";
import { fetchView } from "../requests.js";
import { wordMap } from "./map.js";
import { senses } from "./senses.js";

const SIDES = {
  definitional: "The dictionary",
  glossed: "The dictionary",
  borderline: "Close in the dictionary, with no link",
  associative: "Not the dictionary",
};

export default {
  label: "Field",
  question: "Which words go with these?",
  about: () =>
    "Type a few words that belong together. You get their nearest words in the space, and for each whether the " +
    "dictionary explains it, or only the way that people write.",
  isAsked: state => Boolean(state.seeds),
  button: "Show",
  examples: (_, lists) => lists.map(seeds => [seeds, { seeds }]),
  evidence: state => ({ options: pick(state, ["seeds"]), seeds: "seeds" }),

  draw(shown, _state, _refresh, options) {
    const longest = Math.max(...shown.groups.map(group => group.words.length));
    const hasLemma = shown.seeds.some(seed => seed.lemma);
    const sides = Map.groupBy(shown.groups, group =>
      hasLemma ? (SIDES[group.verdict] ?? "Set apart") : "The embedding",
    );
    const side = ([title, groups]) => [
      el("h2", {}, title),
      el(
        "dl.links",
        {},
        groups.map(group => row(group, longest)),
      ),
    ];
    return {
      main: [
        [...sides].map(side),
        caption("The nearest come first. A mark on a bar shows how many unrelated words would get that link."),
        hasLemma && folded("measures", "Published measures", () => measures(options)),
      ],
      beside: [card("The nearest words", wordMap(shown.map)), hasLemma && card("Senses", senses(shown))],
    };
  },
};

function row({ heading, words: found, verdict, by_chance: byChance }, longest) {
  return el(
    "div",
    {},
    el(
      "dt",
      { title: byChance !== null && `By chance: ${byChance.toFixed(1)}` },
      el("span", {}, heading),
      el("span.soft", {}, count(found.length)),
      bar(found.length / longest, verdict, byChance === null ? null : Math.min(byChance / longest, 1)),
    ),
    el("dd", {}, found.map(wordLink)),
  );
}

/** The published measures need random seed lists, which take a while, so they wait to be asked for. */
function measures(options) {
  const text = el("p.measures", {}, "…");
  fetchView("measures", options).then(
    shown => fill(text, shown.closing.join(" ")),
    error => fill(text, error.message),
  );
  return text;
}
