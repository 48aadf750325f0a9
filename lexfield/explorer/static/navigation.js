// The views under their questions. A view is found as it was left, but for the seeds and the space, which go along.

import { addressOf, pick } from "./address.js";
import { OF_ONE_SOURCE } from "./controls.js";
import { byId, el, fill } from "./dom.js";
import { QUESTIONS } from "./views/all.js";

const [tabs, menu] = [byId("tabs"), byId("menu")];
const left = JSON.parse(sessionStorage.getItem("views") ?? "{}");

export function showNavigation(name, state) {
  const { word, make, ...kept } = state;
  left[name] = kept;
  sessionStorage.setItem("views", JSON.stringify(left));

  function tab([own, view]) {
    const href = addressOf({ ...(own === name ? kept : stateFor(view, left[own], state)), view: own });
    if (own === name) fill(menu, view.label);
    return el("a", { href, "aria-current": own === name && "page", "data-key": own }, view.label);
  }

  const group = ([question, views]) =>
    el("div", { role: "group", "aria-label": question }, el("span", {}, question), Object.entries(views).map(tab));
  fill(tabs, Object.entries(QUESTIONS).map(group));
}

function stateFor(view, own, now) {
  if (own && view.keepsToItself && view.isAsked(own)) return own;
  const hasMoved = Boolean(own) && own.space !== now.space && !view.readsTexts;
  const stays = Object.entries(own ?? {}).filter(([key]) => !hasMoved || !OF_ONE_SOURCE.includes(key));
  const source =
    own?.space && view.readsTexts ? {} : { ...(hasMoved && { series: "" }), ...pick(now, ["space", "wordnet"]) };
  const seeds = now.members ?? now.seeds;
  const reworded = seeds && seeds !== own?.seeds && { seeds, skip_missing: "" };
  return { ...Object.fromEntries(stays), ...source, ...reworded };
}

// In a narrow window, the views are behind a button.
menu.addEventListener("click", () => menu.setAttribute("aria-expanded", String(menu.ariaExpanded !== "true")));
addEventListener("visit", () => menu.setAttribute("aria-expanded", "false"));
