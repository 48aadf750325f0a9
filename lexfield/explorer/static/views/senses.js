// Each seed's chosen senses. Ticking others pins them: the seed is rewritten as, say, court.n.01 court.n.04.

import { change, joined } from "../address.js";
import { button, el, fill, spaced } from "../dom.js";
import { caption } from "../parts.js";
import { ask, Lane } from "../requests.js";

const lane = new Lane();
/** How each word was typed before it was pinned. */
const beforePinning = new Map();
/**
 * The word whose senses are all shown. It stays open while its field is drawn again.
 * @type {{ text?: string, wordnet?: string, all?: object }}
 */
let open = {};

export function senses(shown) {
  const textOf = seed => seed.lemma.slice(0, seed.lemma.lastIndexOf("-"));
  const byText = Map.groupBy(
    shown.seeds.filter(seed => seed.lemma),
    textOf,
  );
  const box = el("div.senses", {});
  const draw = () =>
    fill(
      box,
      [...byText].map(([text, seeds]) => entry(text, seeds, shown, draw)),
    );
  draw();
  return [
    caption("A sense changes only the dictionary's side. The space has one vector for all senses of a word."),
    box,
  ];
}

function entry(text, seeds, { wordnet, typed }, redraw) {
  const chosen = new Map(seeds.flatMap(seed => seed.chosen).map(sense => [sense.name, sense.gloss]));
  const isOpen = open.text === text && open.wordnet === wordnet;
  const isPinned = seeds.some(seed => seed.senses.length);
  const said = el("p.caption", { role: "status" });
  const described = ([name, gloss]) => el("span", {}, el("code", {}, name.slice(text.length + 1)), " ", gloss);

  function rewrite(names) {
    const isOwn = word => seeds.some(seed => seed.given === word) || chosen.has(word);
    if (!isPinned) beforePinning.set(text, typed.seeds.filter(isOwn));
    const rest = typed.seeds.filter(word => !isOwn(word));
    change({ seeds: joined(rest.toSpliced(Math.max(typed.seeds.findIndex(isOwn), 0), 0, ...names)), word: "" });
  }

  // The bare word may be another part of speech, or no seed at all: will-n is one, and will is not.
  const unpin = () => rewrite(beforePinning.get(text) ?? [...new Set(seeds.map(seed => seed.lemma))]);

  function tick(event) {
    const names = [...event.target.closest("ul").querySelectorAll("input:checked")].map(own => own.value);
    if (names.length) return rewrite(names);
    event.target.checked = true;
    fill(said, "A seed needs a sense. Tick another before you untick this one.");
  }

  function choice(sense) {
    const [name] = sense;
    const box = el("input", {
      type: "checkbox",
      value: name,
      checked: chosen.has(name),
      "data-key": name,
      change: tick,
    });
    return el("label", {}, box, described(sense));
  }

  async function toggle() {
    open = isOpen
      ? {}
      : { text, wordnet, all: await lane.only(signal => ask("senses", { word: text, wordnet }, signal)) };
    redraw();
  }

  const named = { "aria-label": `Senses of ${text}`, "aria-expanded": String(isOpen), "data-key": `senses ${text}` };
  const items = isOpen ? Object.entries(open.all ?? {}).map(choice) : [...chosen].map(described);
  return el(
    "div.seed",
    {},
    el(
      "div.heading",
      {},
      el("h3", {}, spaced(text)),
      isPinned && button("Unpin", unpin, { class: "quiet", "aria-label": `Unpin ${text}` }),
      button(isOpen ? "Done" : "Change", () => toggle().catch(error => fill(said, error.message)), {
        class: "quiet",
        ...named,
      }),
    ),
    said,
    el(
      "ul.plain",
      {},
      items.map(item => el("li", {}, item)),
    ),
  );
}
