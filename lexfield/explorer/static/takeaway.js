// Taking a view away: its files, and the command and the study step that give the same result.

import { button, el, fill } from "./dom.js";
import { allSent } from "./ledger.js";
import { fetchFile } from "./requests.js";

export const TABLES = { csv: "CSV", html: "Report" };
export const FIGURES = { svg: "Figure (SVG)", png: "Figure (PNG)" };

/** `files` has a label for each ending that the server can make of the view. */
export function takeAway(view, options, shown, files = { ...TABLES, ...FIGURES }) {
  const said = el("p.caption", { role: "status" });

  async function save(kind) {
    fill(said, "Making the file…");
    await allSent();
    const href = URL.createObjectURL(await fetchFile(`${view}.${kind}`, options));
    const download = `${shown.title
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      .join("-")
      .slice(0, 80)}.${kind.replace("_", ".")}`;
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
  return el(
    "details.take-away",
    {},
    el("summary", {}, "Take away"),
    el(
      "div.sheet",
      {},
      el("div.buttons", {}, Object.entries(files).map(download)),
      copyable("Command", shown.command),
      copyable("Study step", shown.step),
      said,
    ),
  );
}
