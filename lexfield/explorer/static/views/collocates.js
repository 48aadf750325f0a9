// The parts that groups, the timeline and changes share: words with their counts, each count a link to its lines.

import { addressOf, current } from "../address.js";
import { count, el, pValue, signed, spaced } from "../dom.js";
import { caption, countLink, firstOf, folded, quotation } from "../parts.js";
import { column, numbers, table, wordColumn } from "../tables.js";

export const FIRST_ROWS = 20;

/** A column for each group, or a single one where there are too many groups. */
export function countColumns(rows) {
  const groups = rows[0]?.counts.map(own => own.group) ?? [];
  if (groups.length === 1) return [numbers("uses", ({ counts: [own] }) => [countLink(own), ` in ${own.group}`])];
  return groups.map((group, place) => numbers(group, row => countLink(row.counts[place])));
}

/** A heading and a table, unless there are no rows. `total` counts those that the server left out too. */
export function listed(title, rows, columns, text = "", total = rows.length) {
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

/** A word, with the one phrase or unit that is behind it, if there is one. */
export const collocateColumn = column("word", row => [
  wordColumn.cell(row),
  row.phrase && el("span.behind", {}, `mostly with “${row.phrase}”`),
  row.top_unit && el("span.behind", {}, `mostly in ${row.top_unit}`),
]);
export const ratioColumn = numbers("log ratio", row => signed(row.log_ratio));
export const pColumn = numbers("p", row => pValue(row.p_adjusted));

/** What comes after the findings: leads, fixed phrases, and what rests on vectors alone. */
export function weakerFindings({ leads, phrases, resembling, tables }) {
  const { except_: excepted, ...state } = current();
  const without = ({ phrase }) => {
    const href = addressOf({ ...state, word: "", except_: [excepted, phrase].filter(Boolean).join("; ") });
    return el("a.named", { href, "aria-label": `Leave out ${phrase}` }, "Leave out");
  };
  const vectors = () => [
    el("p", {}, resembling.map(spaced).join(", ")),
    caption(
      "The words near the seeds resemble these on one side. These may never stand there, so do not cite them as uses.",
    ),
  ];
  return [
    listed("Weaker leads", leads, [collocateColumn, ...countColumns(leads)], tables.leads?.caption),
    listed("Fixed phrases", phrases, [
      column("phrase", row => row.phrase),
      ...countColumns(phrases),
      column("", without),
    ]),
    resembling.length > 0 && folded("resembling", `From vectors alone (${count(resembling.length)})`, vectors),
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
