// The corpora and the series that are loaded, and the controls that choose among them and their columns.

import { apply, labelled, menu, OF_ONE_SOURCE } from "./controls.js";
import { count, el, fill } from "./dom.js";
import { ask } from "./requests.js";

export const NO_CORPUS = "This needs a corpus. Load one with `lexfield load --name NAME --corpus PATH`.";

export const corpora = loaded => loaded.spaces.filter(space => space.has_documents);
export const seriesOf = spaces => [...new Set(spaces.map(space => space.series).filter(Boolean))];

/** With a series, the state's space is its last period, which serves for completions, examples and columns. */
export function inSeries(state, loaded, series = state.series) {
  return { ...state, series, space: loaded.spaces.findLast(space => series && space.series === series)?.name };
}

/** Return the state in its series or its corpus, or else in the first corpus. */
export function inTexts(state, loaded) {
  if (state.series) return inSeries(state, loaded);
  const hasNone = loaded.spaces.some(space => space.name === state.space && !space.has_documents);
  return state.space && !hasNone ? state : { ...state, space: corpora(loaded)[0]?.name, wordnet: "" };
}

export const sourceOf = ({ series, space }) => (series ? { series } : { space });

/** One menu of some spaces and their series. */
export function sourceMenu(state, spaces) {
  const sources = [...spaces.map(({ name }) => ({ space: name })), ...seriesOf(spaces).map(series => ({ series }))];
  const isChosen = own => JSON.stringify(own) === JSON.stringify(sourceOf(state));
  // A bookmark may name what is no longer loaded, and the menu must not then claim something else.
  if (!sources.some(isChosen)) sources.push(sourceOf(state));
  const option = own =>
    el("option", { selected: isChosen(own) }, own.series ? `${own.series} (all periods)` : own.space);
  const cleared = Object.fromEntries([...OF_ONE_SOURCE, "space", "series"].map(key => [key, ""]));
  const change = event => apply({ ...cleared, ...sources[event.target.selectedIndex] });
  return labelled("control", "Space", el("select", { "data-key": "source", change }, sources.map(option)));
}

/** Return a corpus's columns that have more than one value, each with its number of values. */
export async function varyingColumns(space) {
  return Object.entries(await ask("columns", { space })).filter(([, values]) => values > 1);
}

/** The menu of an option that names a column. It is filled once the columns have come. */
export function columnMenu({ key, label, hint, menu: kind }, state, coming) {
  const build = columns => {
    const units = kind === "units" ? ["document", "stretch"].map(name => [name, name]) : [];
    const choices = columns.map(([name, values]) => [name, `${name} (${count(values)})`]);
    return menu(key, label, state[key], [["", hint], ...units, ...choices], key === "by" ? ["split"] : []);
  };
  const box = el("div.together", {}, build([]));
  // If the columns cannot be read, the view itself says why.
  coming.then(
    columns => fill(box, build(columns)),
    () => {},
  );
  return box;
}

/** Return why a corpus's documents cannot be put in groups, if they cannot. */
export async function whyNoGroups({ space }) {
  if (!space) return NO_CORPUS;
  if ((await varyingColumns(space)).length) return null;
  return `No column of metadata tells the documents of ${space} apart, so there are no groups to compare. Choose another space, or load this corpus again with \`lexfield load --metadata FILE\`.`;
}

/** Return the few columns that have the fewest values, which make the plainest groups. */
export async function plainColumns({ space }) {
  const columns = space ? await varyingColumns(space) : [];
  return columns
    .toSorted((one, other) => one[1] - other[1])
    .slice(0, 3)
    .map(([name]) => name);
}
