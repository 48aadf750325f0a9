// The seeds and their nearest words. The server lays them out, as it does for the figure; here labels are kept apart.

import { addressOf, current } from "../address.js";
import { el, fill, fitted, spaced, svg } from "../dom.js";
import { shortened, textWidth } from "../labels.js";
import { caption } from "../parts.js";

const [LINE, STEP, EDGE, LONGEST] = [17, 6, 8, 150];
/** How much room the map has for each square pixel of its labels. */
const ROOM = 2.8;
const MARKS = {
  seed: "M0-5.5 1.6-1.9 5.5-1.6 2.5 1 3.4 5 0 2.9-3.4 5-2.5 1-5.5-1.6-1.6-1.9Z",
  definitional: "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  glossed: "M0-4.5 4.5 0 0 4.5-4.5 0Z",
  borderline: "M-1.3-4h2.6v2.7H4v2.6H1.3V4h-2.6V1.3H-4v-2.6h2.7Z",
  associative: "M-3-3H3V3H-3Z",
  spelt_alike: "M0-4 4 3H-4Z",
  unreachable: "M0 4 4-3H-4Z",
  unlisted: "M-4 0 3-4V4Z",
};

export function wordMap({ points, pairs }) {
  const shown = Object.keys(MARKS).filter(group => points.some(point => point.group === group));
  const key = group => el("span", {}, svg("svg", { viewBox: "-6 -6 12 12", width: 12 }, mark(group)), spaced(group));
  return [
    fitted((box, width) => fill(box, drawing(points.map(labelled), pairs, width))),
    el("p.legend", {}, shown.map(key)),
    caption("Lines join each word to its three nearest among these."),
  ];
}

function labelled(point) {
  const label = shortened(spaced(point.word), LONGEST);
  return { ...point, label, width: textWidth(label) + 18 };
}

function drawing(nodes, pairs, width) {
  const lines = Math.ceil((ROOM * nodes.reduce((sum, node) => sum + node.width, 0)) / width);
  const placed = withoutOverlap(nodes, width, Math.max(lines, 8));
  const height = Math.max(...placed.map(node => node.y)) + EDGE;
  const line = ([from, to]) =>
    svg("line", { x1: placed[from].x, y1: placed[from].y, x2: placed[to].x, y2: placed[to].y });
  const frame = { width, height, role: "img", "aria-label": "A map of the nearest words" };
  return svg("svg.map", frame, pairs.map(line), placed.map(drawn));
}

/** Put each label in turn at the free place, on some line of text, that is nearest to where the layout has it. */
function withoutOverlap(nodes, width, lines) {
  const [across, down] = ["x", "y"].map(axis => shareAlong(nodes.map(node => node[axis])));
  const placed = [];
  for (const node of nodes) {
    const room = Math.max(width - node.width, 0);
    const wanted = { x: EDGE + room * across(node.x), y: EDGE + LINE * (lines - 1) * (1 - down(node.y)) };
    let best = { ...wanted, distance: Infinity };
    for (let line = 0; line < lines || best.distance === Infinity; line++) {
      const y = EDGE + LINE * line;
      const taken = placed.filter(other => other.y === y);
      for (let x = EDGE; x <= EDGE + room; x += STEP) {
        const distance = Math.hypot(x - wanted.x, y - wanted.y);
        const isFree = () => taken.every(other => x >= other.x + other.width || other.x >= x + node.width);
        if (distance < best.distance && isFree()) best = { x, y, distance };
      }
    }
    placed.push({ ...node, ...best });
  }
  return placed;
}

function shareAlong(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return value => (value - low) / (high - low || 1);
}

const mark = group => svg("path.mark", { d: MARKS[group], "data-verdict": group });

function drawn({ word, group, label, x, y }) {
  const parts = [mark(group), svg("text", { x: 8, y: 4 }, label)];
  const transform = `translate(${x} ${y})`;
  if (group === "seed") return svg("g.seed", { transform }, parts);
  // The lists beside the map have the same words, so these are no stops for the keyboard.
  const marks = { "data-word": word, "aria-current": current().word === word && "true", tabindex: -1 };
  return svg("a", { transform, href: addressOf({ ...current(), word }), ...marks }, parts);
}
