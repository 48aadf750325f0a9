// From the address to the page.

import { addressOf, change, current, joined, pick, visit } from "./address.js";
import { focusFirstControl, showControls } from "./controls.js";
import { byId, el, fill, focused, spaced } from "./dom.js";
import { hideEvidence, showEvidence } from "./evidence.js";
import { formOf, optionsOf } from "./form.js";
import { allSent } from "./ledger.js";
import { showNavigation } from "./navigation.js";
import { notes, prose, readings } from "./parts.js";
import { keepPlace, returnToPlace } from "./place.js";
import { hideProblem, showProblem } from "./problem.js";
import { ask, fetchView, Lane } from "./requests.js";
import { takeAway } from "./takeaway.js";
import { VIEWS } from "./views/all.js";

const result = byId("result");
const lane = new Lane();
const warmed = new Set();
let loaded;
/**
 * The view that is on the page or on its way. `shown` is there once the answer has come.
 * @type {{ key?: string, shown?: object, stale?: boolean }}
 */
let latest = {};

function render(isReturn = false) {
  const given = current();
  const name = Object.hasOwn(VIEWS, given.view) ? given.view : "field";
  const view = VIEWS[name];
  const state = view.settle?.(given, loaded) ?? { ...given, space: given.space ?? usualSpace() };
  const { word, ...asked } = state;
  const key = JSON.stringify(Object.entries(asked).sort());
  showNavigation(name, state);
  if (key !== latest.key || latest.stale) request(name, state, key, isReturn);
  else if (latest.shown && word && view.evidence) showEvidence(state, latest.shown, view.evidence(state, latest.shown));
  else hideEvidence();
}

function request(name, state, key, isReturn) {
  const options = optionsOf(name, VIEWS[name], state, loaded);
  if (latest.shown) keepPlace(latest.key);
  latest = { key };
  hideEvidence();
  hideProblem();
  showControls(key, () => formOf(name, VIEWS[name], state, loaded));
  result.ariaBusy = "true";
  lane
    .only(signal => answer(name, state, options, signal))
    .then(({ shown, empty }) => (shown ? draw(name, state, options, shown) : show("Lexfield", empty)))
    .then(() => isReturn && returnToPlace(key))
    .catch(refuse)
    .then(() => result.setAttribute("aria-busy", "false"));
}

async function answer(name, state, options, signal) {
  await allSent();
  try {
    if (options) return { shown: await fetchView(name, options, signal) };
  } catch (error) {
    if (!VIEWS[name].invites?.(error)) throw error;
  }
  return { empty: await invitation(VIEWS[name], state) };
}

function usualSpace() {
  const names = loaded.spaces.map(space => space.name);
  return names.length && !names.includes(loaded.default) ? names[0] : loaded.default;
}

function show(title, main, beside = [], isWide = false) {
  document.title = title;
  byId("main").classList.toggle("wide", isWide);
  fill(result, main);
  fill(byId("beside"), beside);
}

function draw(name, state, options, shown) {
  const view = VIEWS[name];
  const { main, beside, files, deck } = view.draw(shown, state, refresh, options);
  const heading = el("div.heading", {}, el("h1", {}, shown.title), takeAway(name, options, shown, files));
  const summary = shown.summary.map(line => el("p", {}, prose(line, shown.shortened)));
  const told = [el("div.summary", {}, summary), notes(shown.notes, shown.shortened), readings(shown.read_as)];
  show(`${shown.title} · Lexfield`, [heading, told, main], beside, !beside && !view.evidence);
  // The keys of someone who is typing must never turn into answers.
  if (!focused().matches("input, select")) deck?.dispatchEvent(new Event("enter"));
  latest.shown = shown;
  // The first command on an empty graph loads the default space.
  if (!loaded.spaces.length) ask("loaded", {}).then(now => Object.assign(loaded, now));
  render();
  if (view.evidence) warm(state);
}

/** Ask for the view again, though its address is the same. */
function refresh() {
  latest.stale = true;
  change({ word: "" });
}

function refuse(error) {
  showProblem(error);
  show("Lexfield", []);
  latest.stale = true;
}

/** Return what a view shows before it has been asked anything. */
async function invitation(view, state) {
  const seeds = isLoaded(state.space) ? await ask("examples", pick(state, ["space", "wordnet"])) : [];
  if (view.evidence) warm(state);
  const examples = await view.examples(state, seeds.map(joined), loaded);
  const link = ([label, changes]) => el("a.button", { href: addressOf({ ...state, ...changes }) }, spaced(label));
  return el(
    "div.invitation",
    {},
    el("h1", {}, view.question),
    el("p", {}, await view.about(loaded, state)),
    examples.length > 0 && [el("h2", {}, "Try"), el("div.buttons", {}, examples.map(link))],
    await view.resume?.(state),
  );
}

const isLoaded = name => loaded.spaces.some(space => space.name === name);

function warm(state) {
  if (!isLoaded(state.space)) return;
  const where = pick(state, ["space", "wordnet"]);
  const key = JSON.stringify(where);
  // Whatever fails here will fail again, and be told, when the user asks for it.
  if (!warmed.has(key)) ask("warm", where).catch(() => {});
  warmed.add(key);
}

document.addEventListener("click", event => {
  const target = /** @type {Element} */ (event.target);
  const link = target.closest("a[href^='?']");
  for (const open of result.querySelectorAll(".take-away[open]")) open.toggleAttribute("open", open.contains(target));
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const [leavesView, isTab] = [!link.hasAttribute("data-word"), link.closest("nav")];
  visit(link.getAttribute("href"));
  if (leavesView) scrollTo(0, 0);
  if (leavesView && !isTab) result.focus({ preventScroll: true });
});

document.addEventListener("keydown", event => {
  const sheet = focused().closest(".take-away[open]");
  if (event.key === "Escape" && sheet) {
    sheet.removeAttribute("open");
    sheet.querySelector("summary")?.focus();
  } else if (event.key === "Escape" && current().word) {
    change({ word: "" });
  } else if (event.key === "/" && !focused().matches("input")) {
    event.preventDefault();
    focusFirstControl();
  }
});

async function start() {
  // The token is in a cookie by now, and stays out of bookmarks.
  history.replaceState(null, "", addressOf(current()));
  loaded = await ask("loaded", {});
  addEventListener("visit", () => render());
  addEventListener("popstate", () => render(true));
  render();
  if (!current().members && !current().review) focusFirstControl();
}

start().catch(refuse);
