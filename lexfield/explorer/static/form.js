// A view's form, and the options that it asks with. Both follow from what the server declares of each option.

import { menu, OF_ONE_SOURCE, spaceMenu, submit, text, wordnetMenu, words } from "./controls.js";
import { columnMenu, corpora, seriesOf, sourceMenu, varyingColumns } from "./sources.js";

/** The view's options that apply to the chosen source. A view may change some, or hide them with null. */
function applying(name, view, state, loaded) {
  const hasTexts = corpora(loaded).some(space => space.name === state.space);
  const applies = ({ needs }) => !needs || (hasTexts && (needs === "texts" || !state.series));
  const changes = view.changes?.(state) ?? {};
  return loaded.forms[name]
    .filter(own => applies(own) && changes[own.name] !== null)
    .map(own => ({ ...own, key: own.name, ...changes[own.name] }));
}

/** What to ask the server, or null while something is still to be typed. */
export function optionsOf(name, view, state, loaded) {
  if (!view.isAsked(state)) return null;
  const all = applying(name, view, state, loaded);
  // In a series, the state's space only serves for completions and columns.
  const isSeries = state.series && all.some(own => own.name === "series");
  const given = all.filter(own => state[own.key] && !(isSeries && own.name === "space"));
  return { ...Object.fromEntries(given.map(own => [own.name, state[own.key]])), ...view.always?.(state) };
}

export function formOf(name, view, state, loaded) {
  if (view.readsTexts && !state.space) return [];
  const all = applying(name, view, state, loaded).filter(own => own.in_form);
  const [hasSpace, hasSeries] = ["space", "series"].map(kind => all.some(own => own.refers_to === kind));
  const spaces = view.readsTexts && hasSpace ? corpora(loaded) : loaded.spaces;
  const columns = all.some(own => typeof own.menu === "string") && varyingColumns(state.space);

  function control(own) {
    const { key, label, hint, kind } = own;
    if (own.refers_to === "wordnet") return wordnetMenu(state, loaded);
    if (own.refers_to === "space") return hasSeries ? sourceMenu(state, spaces) : spaceMenu(state, spaces);
    if (own.refers_to === "series") {
      const choices = seriesOf(spaces).map(series => [series, series]);
      return !hasSpace && menu(key, label, state.series, choices, OF_ONE_SOURCE);
    }
    if (typeof own.menu === "string") return columnMenu(own, state, columns);
    const value = own.value ?? state[key];
    if (own.menu.length || kind === "flag") return menu(key, label, value, own.menu.length ? own.menu : YES_OR_NO);
    return own.place === 0 ? words(key, label, value, hint, state.space) : text(key, label, value, hint);
  }

  const parts = [all.map(control), view.button && submit(view.button)];
  return view.finishForm?.(parts, state) ?? parts;
}

const YES_OR_NO = [
  ["", "No"],
  ["yes", "Yes"],
];
