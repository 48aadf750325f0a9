// The parts that groups, the timeline and changes share: words with their counts, each count a link to its lines.

import { addressOf, current } from "../address.js";
import { count, el, spaced } from "../dom.js";
import { caption, countLink, firstOf, folded, quotation } from "../parts.js";
import { column, columnsOf, declared, numbers, table } from "../tables.js";

export const FIRST_ROWS = 20;

/** A heading and a table, unless there are no rows. `total` counts those that the server left out too. */
export function listed(listing, columns = columnsOf(listing)) {
  const { title, rows, caption: text = "", total = rows.length } = listing;
  const cut = rows.length < total ? `These are the first ${count(rows.length)}. The report has them all. ` : "";
  const draw = some => table(columns, some);
  return (
    rows.length > 0 &&
    el(
      "section",
      { "aria-label": title },
      el("h2", {}, `${title} (${count(total)})`),
      firstOf(title, rows, FIRST_ROWS, draw),
      caption(cut + text),
    )
  );
}

/** What comes after the findings: leads, fixed phrases, and what rests on vectors alone. */
export function weakerFindings({ tables: { leads, phrases, resembling, seed_shares: shares } }) {
  const { except_: excepted, ...state } = current();
  const without = ({ phrase }) => {
    const href = addressOf({ ...state, word: "", except_: [excepted, phrase].filter(Boolean).join("; ") });
    return el("a.named", { href, "aria-label": `Leave out ${phrase}` }, "Leave out");
  };
  const vectors = () => [declared(resembling, { word: row => spaced(row.word) }), caption(resembling.caption)];
  return [
    listed({ ...leads, title: "Weaker leads" }),
    listed({ ...phrases, caption: "" }, [...columnsOf(phrases), column("", without)]),
    shares && listed(shares),
    resembling.total > 0 && folded("resembling", `From vectors alone (${count(resembling.total)})`, vectors),
  ];
}

export const seedUses = uses => table([column("group", row => row.group), numbers("uses", countLink)], uses);

/** What a view itself has on a word: its counts and rates, and some of its lines. */
export function ownEvidence(word, rows, lines) {
  const row = rows.find(own => own.word === word);
  const columns = [
    column("in", own => own.group),
    numbers("uses", countLink),
    row?.group_rates && numbers("in 1,000 words", own => row.group_rates[own.group]?.toFixed(2)),
  ];
  return [row && table(columns, row.counts), lines.find(own => own.word === word)?.lines.map(quotation)];
}
