import { caption, countLink, quotation } from "../parts.js";
import { inTexts, NO_CORPUS } from "../sources.js";
import { TABLES } from "../takeaway.js";
import { listed } from "./findings.js";

export default {
  label: "Collocates",
  question: "Which words stand near this one?",
  readsTexts: true,
  about: (_, state) =>
    state.space
      ? "Type a word or a phrase, and get the words that stand within six words of it most typically. Each count " +
        "opens its lines."
      : NO_CORPUS,
  settle: inTexts,
  isAsked: state => Boolean(state.seeds),
  // As seeds, the words go along to the other views.
  changes: () => ({ words: { key: "seeds" } }),
  button: "Show",
  examples: (_, lists) => lists.map(list => list.split(" ")[0]).map(word => [word, { seeds: word }]),

  evidence: (state, { lines }) => ({
    own: lines.find(own => own.word === state.word)?.lines.map(quotation),
    options: { seeds: state.seeds, skip_missing: "yes" },
    seeds: "seeds",
    hasNumbers: true,
  }),

  draw: ({ tables: { words }, seed_uses: uses }) => ({
    main: [listed(words), caption(["Read all ", countLink(uses), " uses."])],
    files: words.total ? undefined : TABLES,
  }),
};
