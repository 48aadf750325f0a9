// Why a view cannot be shown, with a button for each way out.

import { change, joined } from "./address.js";
import { focusFirstControl } from "./controls.js";
import { button, byId, el, fill, spaced } from "./dom.js";
import { prose } from "./parts.js";
import { Refusal } from "./requests.js";

export const hideProblem = () => fill(byId("problem"));

export function showProblem(error) {
  if (!(error instanceof Refusal)) reportError(error);
  const { suggestions = {}, options = [], typed, shortened } = error.details ?? {};
  const offers = Object.entries(suggestions).map(([missing, near]) => [
    near.map(word => button(`${missing} → ${spaced(word)}`, () => replaceWord(typed, missing, [word]))),
    button(`Drop ${missing}`, () => replaceWord(typed, missing, [])),
  ]);
  const goOn =
    options.includes("skip_missing") && button("Skip what is missing", () => change({ skip_missing: "yes" }));
  fill(byId("problem"), el("p", {}, prose(error.message, shortened)), el("div.buttons", {}, offers, goOn));
}

function replaceWord(typed, missing, words) {
  const plain = word => spaced(word).toLowerCase();
  const replaced = list => joined(list.flatMap(word => (plain(word) === plain(missing) ? words : [word])));
  change(Object.fromEntries(Object.entries(typed).map(([name, list]) => [name, replaced(list)])));
  focusFirstControl();
}
