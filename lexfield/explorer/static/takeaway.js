// Taking a view away: its files, and the command and the study step that give the same result.

import { button, el, fill } from "./dom.js";
import { allSent } from "./ledger.js";
import { fetchFile } from "./requests.js";

export const TABLES = { csv: "CSV", html: "Report" };
export const FIGURES = { svg: "Figure (SVG)", png: "Figure (PNG)" };

/** `files` has a label for each ending that the server can make of the view. */
export function takeAway(view, options, shown, files = { ...TABLES, ...FIGURES }) {
  const said = el("p.caption", { role: "status" });

  async function save(kind, table = "") {
    fill(said, "Making the file…");
    await allSent();
    const href = URL.createObjectURL(await fetchFile(`${view}.${kind}`, table ? { ...options, table } : options));
    const download = `${shown.title
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      .join("-")
      .slice(0, 80)}${table && `-${table}`}.${kind.replace("_", ".")}`;
    el("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return `Sent ${download} to your downloads.`;
  }

  const told = work => () =>
    work().then(
      text => fill(said, text),
      error => fill(said, error.message),
    );

  function copyable(title, text) {
    const copy = told(() => navigator.clipboard.writeText(text).then(() => "Copied."));
    const label = `Copy the ${title.toLowerCase()}`;
    return el(
      "div.copyable",
      {},
      el("h3", {}, title),
      button("Copy", copy, { "aria-label": label }),
      el("pre", {}, text),
    );
  }

  const download = ([kind, label]) =>
    button(
      label,
      told(() => save(kind)),
    );
  const tables = el("div.tables", {});

  /** Some tables are costly, so they are listed only once the sheet is opened. */
  async function listTables() {
    if (tables.hasChildNodes() || !("csv" in files)) return;
    const listed = JSON.parse(await (await fetchFile(`${view}.tables`, options)).text());
    const choice = el(
      "select",
      { "aria-label": "Table" },
      listed.map(([name, title]) => el("option", { value: name }, `${title} (${name})`)),
    );
    const chosen = told(() => save("csv", /** @type {HTMLSelectElement} */ (choice).value));
    if (listed.length > 1) fill(tables, choice, button("Save this table", chosen));
  }

  const sheet = el(
    "details.take-away",
    {},
    el("summary", {}, "Take away"),
    el(
      "div.sheet",
      {},
      el("div.buttons", {}, Object.entries(files).map(download)),
      tables,
      copyable("Command", shown.command),
      copyable("Study step", shown.step),
      said,
    ),
  );
  sheet.addEventListener("toggle", () => {
    if (sheet.hasAttribute("open")) listTables().catch(error => fill(said, error.message));
  });
  return sheet;
}
