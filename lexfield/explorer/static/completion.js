// A text box of words that offers to complete the last one.

import { el, fill, spaced } from "./dom.js";
import { ask, Lane } from "./requests.js";

const COMMA = /[,;\u3001\uff0c\uff1b\u060c]/;

/** Return the list of offers for an input. The words are those of a space. */
export function completion(input, space) {
  const list = el("ul.offers", { id: `${input.name}-offers`, role: "listbox", "aria-label": "Completions" });
  const lane = new Lane();
  let words = [];
  let active = -1;

  const lastWord = () =>
    input.value
      .split(COMMA.test(input.value) ? COMMA : /\s/)
      .at(-1)
      .trimStart();

  function show(offered, place = -1) {
    [words, active] = [offered, place];
    list.hidden = !words.length;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", active < 0 ? "" : `${list.id}-${active}`);
    fill(list, words.map(offer));
  }

  function offer(word, place) {
    const mousedown = event => {
      event.preventDefault();
      accept(word);
    };
    const selected = String(place === active);
    return el("li", { id: `${list.id}-${place}`, role: "option", "aria-selected": selected, mousedown }, spaced(word));
  }

  function close() {
    lane.cancel();
    show([]);
  }

  function accept(word) {
    const before = input.value.slice(0, input.value.length - lastWord().length);
    input.value = before + word + (COMMA.test(before) ? ", " : " ");
    close();
  }

  input.addEventListener("input", event => {
    const typed = lastWord();
    // A pasted list, whose event is the page's own, ends in a whole word.
    if (!typed || !event.isTrusted || input.selectionEnd < input.value.length) return close();
    show(words);
    lane.only(signal => ask("complete", { typed, space }, signal)).then(show, close);
  });
  input.addEventListener("keydown", event => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && words.length) show(words, (Math.max(active, step < 0 ? 0 : -1) + step + words.length) % words.length);
    else if (["Enter", "Tab"].includes(event.key) && active >= 0) accept(words[active]);
    else if (event.key === "Escape" && words.length) close();
    else return event.key === "Enter" && close();
    event.preventDefault();
    event.stopPropagation();
  });
  input.addEventListener("blur", close);
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list" });
  input.setAttribute("aria-controls", list.id);
  show([]);
  return list;
}
