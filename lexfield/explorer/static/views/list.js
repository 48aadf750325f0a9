// Growing a word list. Each answer goes at once into the review file that `classes expand --review` reads.

import { addressOf, joined, pick } from "../address.js";
import { deck } from "../deck.js";
import { button, count, el, fill, spaced } from "../dom.js";
import { allSent, ledgerOf } from "../ledger.js";
import { caption, card, firstOf, wordLink } from "../parts.js";
import { showProblem } from "../problem.js";
import { ask } from "../requests.js";
import { FIGURES } from "../takeaway.js";

const CHOICES = [
  { key: "y", label: "Yes", value: "yes" },
  { key: "n", label: "No", value: "no" },
];
const FILES = {
  txt: "Finished list",
  finished_csv: "Finished list (CSV)",
  dic: "Finished list (LIWC)",
  csv: "Candidates (CSV)",
  html: "Report",
  ...FIGURES,
};
const FIRST_REVIEWS = 6;
const answered = (saved, value) => [...saved.keys()].filter(word => saved.get(word) === value);

export default {
  label: "Word list",
  question: "Which other words belong on this list?",
  keepsToItself: true,
  about: () =>
    "Type a few members, and answer yes or no to each candidate. Every answer is saved at once in a review file, " +
    "which you can come back to here, on the command line or in a spreadsheet.",
  isAsked: state => Boolean(state.members || state.review),
  changes: state => ({ members: { value: state.members ?? (state.review ? "" : state.seeds) } }),
  button: "Grow",

  /** Other members are another list. They join this review only if its name is given again. */
  finishForm(parts, state) {
    const form = el("div.together", {}, parts);
    const [members, review] = ["members", "review"].map(name => form.querySelector(`input[name=${name}]`));
    members.addEventListener("input", () => {
      if (review.value === state.review) review.value = "";
    });
    return form;
  },

  examples: (_, lists) => lists.map(members => [members, { members }]),
  resume: state => reviews("Go on with a review", state),
  evidence: (_, shown) => ({ options: { seeds: joined(shown.members), skip_missing: "yes" } }),

  draw(shown, state, refresh, options) {
    const { review, candidates, typed_members: typed } = shown;
    const [finished, others] = [el("p", {}), el("div", {})];
    let hasBegun = false;

    async function begin() {
      if (!hasBegun) await ask("begin", { ...options, review });
      hasBegun = true;
    }

    async function send(word, keep) {
      await begin();
      return ask("answer", { review, word, keep: keep || "none" });
    }

    async function copyAnswers(other) {
      await allSent();
      await begin();
      await ask("copy_answers", { review, other_review: other });
      refresh();
    }

    function status(saved) {
      const [yes, no] = [answered(saved, "yes"), answered(saved, "no")];
      fill(finished, [...new Set([...typed, ...yes])].map(spaced).join(", "));
      if (!saved.size) return `No answers yet. They will be saved in ${review}.`;
      return `Saved in ${review}: ${count(yes.length)} yes and ${count(no.length)} no.`;
    }

    const offered = new Set([...typed, ...candidates.map(candidate => candidate.word)]);
    const earlier = Object.keys(shown.answers).filter(word => !offered.has(word));
    const { list, tools } = deck({
      name: "Candidates",
      ledger: ledgerOf(review, shown.answers, send),
      fresh: candidates.map(candidate),
      earlier: earlier.toReversed().map(word => ({ id: word, shown: el("p.subject", {}, spaced(word)) })),
      choices: CHOICES,
      more: { label: "Learn from the answers, and offer more", action: refresh },
      status,
    });
    reviews("Other reviews", { ...state, review }, other => copyAnswers(other).catch(showProblem)).then(
      found => fill(others, found),
      error => fill(others, caption(error.message)),
    );
    return { main: [tools, list], beside: [card("The list so far", finished), others], deck: list, files: FILES };
  },
};

function candidate({ word, link, nearest_member: nearest, gloss, line }) {
  const subject = wordLink(word);
  subject.tabIndex = -1;
  subject.classList.add("subject");
  const tie = [link, `near ${nearest}`].filter(Boolean).map(spaced).join(" · ");
  const quoted = line && el("blockquote", {}, line);
  return { id: word, shown: [el("p", {}, subject, el("span.caption", {}, tie)), caption(gloss), quoted] };
}

/** The review files in the folder. A list can take a copy of another's answers, which leaves that one as it is. */
async function reviews(title, state, copyAnswers) {
  const found = (await ask("reviews", {})).filter(own => own.name !== state.review);
  const address = (review, members) =>
    addressOf({ view: "list", ...pick(state, ["space", "wordnet"]), members: joined(members), review });
  const entry = ({ name, members, yes, no }) =>
    el(
      "li",
      {},
      el("a.named", { href: address(name, members) }, name),
      caption(`${count(yes)} yes and ${count(no)} no${members.length ? `, for ${members.join(", ")}` : ""}`),
      copyAnswers && caption(button("Use its answers for these members", () => copyAnswers(name), { class: "inline" })),
    );
  const listed = some => el("ul.plain.reviews", {}, some.map(entry));
  return found.length > 0 && card(title, firstOf("reviews", found, FIRST_REVIEWS, listed));
}
