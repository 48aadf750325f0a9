// The form above each view. A view lists its controls, and each is named after the option that it sets.

import { addressOf, current, visit } from "./address.js";
import { completion } from "./completion.js";
import { byId, el, fill, focused } from "./dom.js";
import { afterPasting, readsLists } from "./pasting.js";

const form = /** @type {HTMLFormElement} */ (byId("controls"));
/** The options that name something in one space or series, and so cannot be taken along to another. */
export const OF_ONE_SOURCE = ["wordnet", "by", "unit", "split", "control", "where", "between", "compare"];
let shownFor = null;

export const labelled = (kind, label, ...inside) => el(`label.${kind}`, {}, el("span", {}, label), inside);

function input(name, value, placeholder) {
  const box = el("input", { name, value, placeholder, "data-key": name, spellcheck: "false", autocapitalize: "off" });
  return name === "review" ? box : readsLists(box);
}

export function words(name, label, value, placeholder, space) {
  const box = input(name, value, placeholder);
  return el("div.words", {}, labelled("control", label, box), completion(box, space));
}

export const text = (name, label, value, placeholder = "Optional") =>
  labelled("control.short", label, input(name, value, placeholder));

/** A menu of [value, label] pairs. Choosing from it applies the form, and clears the options that depended on it. */
export function menu(name, label, value, choices, clears = []) {
  // A bookmark may name what is no longer loaded, and the menu must not then claim something else.
  const all = !value || choices.some(([own]) => own === value) ? choices : [...choices, [value, value]];
  const options = all.map(([own, shown]) => el("option", { value: own, selected: own === value }, shown));
  const chosen = () => apply(Object.fromEntries(clears.map(key => [key, ""])));
  return labelled("control", label, el("select", { name, "data-key": name, change: chosen }, options));
}

export function spaceMenu(state, spaces) {
  const choices = spaces.map(space => [space.name, space.name]);
  return menu("space", "Space", state.space, choices, OF_ONE_SOURCE);
}

/** The wordnets of a space's language, where there is a choice. */
export function wordnetMenu(state, loaded) {
  const space = loaded.spaces.find(own => own.name === state.space);
  const fitting = loaded.wordnets.filter(wordnet => wordnet.language === space?.language);
  const choices = fitting.map(({ name }) => [name === space.wordnet ? "" : name, name]);
  return fitting.length > 1 && menu("wordnet", "Wordnet", state.wordnet ?? "", choices);
}

export const submit = label => el("button.primary", { "data-key": "submit" }, label);

export const apply = (changes = {}) => afterPasting(() => goToValues(changes));

function goToValues(changes) {
  const values = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
  const address = addressOf({ ...current(), ...values, word: "", skip_missing: "", make: "", ...changes });
  // Enter a second time, with nothing changed, goes on to whatever there is to answer.
  if (address === addressOf(current())) byId("result").querySelector("ol.deck")?.dispatchEvent(new Event("enter"));
  visit(address);
}

form.addEventListener("submit", event => {
  event.preventDefault();
  apply();
});

/** Show controls, unless they are there already: what is being typed in them is then left alone. */
export function showControls(key, build) {
  if (key === shownFor) return;
  shownFor = key;
  const before = focused();
  fill(form, build());
  const after = focused();
  if (before instanceof HTMLInputElement && after instanceof HTMLInputElement && form.contains(after)) {
    after.setSelectionRange(before.selectionEnd, before.selectionEnd);
  }
}

export function focusFirstControl() {
  const first = form.querySelector("input, select");
  if (first instanceof HTMLElement) first.focus();
  if (first instanceof HTMLInputElement) first.setSelectionRange(first.value.length, first.value.length);
}
