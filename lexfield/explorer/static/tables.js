// Tables. Where one is too wide for its place, each row becomes a block of labelled cells, so that no column is lost.

import { el, fitted } from "./dom.js";
import { caption, countLink, intervals, wordLink } from "./parts.js";

/** Each column has a `heading`, a function that gives a row's `cell`, and perhaps a `kind`: number or figure. */
export function table(columns, rows) {
  const shown = columns.filter(Boolean);
  const heading = own => el("th", { scope: "col", class: own.kind }, own.heading);
  const cell = (own, row) => el("td", { class: own.kind, "data-label": own.heading }, own.cell(row));
  const line = row =>
    el(
      "tr",
      {},
      shown.map(own => cell(own, row)),
    );
  const whole = el("table", {}, el("thead", {}, el("tr", {}, shown.map(heading))), el("tbody", {}, rows.map(line)));

  function fit(_, width) {
    whole.classList.remove("stacked");
    whole.classList.toggle("stacked", whole.offsetWidth > width);
  }

  return fitted(fit, whole);
}

export const column = (heading, cell) => ({ heading, cell });
export const numbers = (heading, cell) => ({ heading, cell, kind: "number" });
export const figures = (heading, cell) => ({ heading, cell, kind: "figure" });
export const wordColumn = column("word", row => wordLink(row.word));

/** A column for each group, or a single one where there are too many groups. */
export function countColumns(rows) {
  const groups = rows[0]?.counts.map(own => own.group) ?? [];
  if (groups.length === 1) return [numbers("uses", ({ counts: [own] }) => [countLink(own), ` in ${own.group}`])];
  return groups.map((group, place) => numbers(group, row => countLink(row.counts[place])));
}

/** A word, with the one phrase or unit that is behind it, if there is one. */
const wordCell = row => [
  wordLink(row.word),
  row.phrase && el("span.behind", {}, `mostly with “${row.phrase}”`),
  row.top_unit && el("span.behind", {}, `mostly in ${row.top_unit}`),
];

/** The columns of a table that a result declares. `cells` draws those that a view wants otherwise. */
export function columnsOf({ columns, rows }, cells = {}) {
  const interval = intervals(rows.flatMap(row => [row.low, row.high]));
  return columns.flatMap(({ key, heading, format, numeric, drawn }) => {
    if (format === "counts") return heading ? numbers(heading, row => countLink(row.counts[0])) : countColumns(rows);
    const usual = format === "word" ? wordCell : row => row.texts[key];
    const plain = (numeric ? numbers : column)(heading, cells[key] ?? usual);
    if (!drawn) return plain;
    return [figures("", row => row[key] !== null && interval(row[key], row.low, row.high)), plain];
  });
}

export const declared = (listing, cells = {}) => table(columnsOf(listing, cells), listing.rows);

/** A table with its cells as the command prints them. `linked` is the column whose cells are words. */
export function printed({ headings, numeric, rows, caption: text }, linked = -1) {
  const cell = place => row => (place === linked ? wordLink(row[place]) : row[place]);
  const columns = headings.map((heading, place) => (numeric[place] ? numbers : column)(heading, cell(place)));
  return [table(columns, rows), caption(text)];
}
