// Some words' courses through the periods, drawn at the size at which they are shown.

import { el, fill, fitted, spaced, svg } from "../dom.js";
import { shortened, textWidth } from "../labels.js";

const [HEIGHT, TOP, BOTTOM, GAP, LINE, COLOURS] = [320, 12, 28, 8, 15, 6];
const MOST_COURSES = 12;

/** A scale has `ticks`, and gives a value's `height` from 0 to 1. */
export function linearScale(values) {
  const known = values.filter(Number.isFinite);
  const [least, most] = [Math.min(0, ...known), Math.max(0, ...known)];
  const power = 10 ** Math.floor(Math.log10((most - least || 1) / 4));
  const step = power * ([1, 2, 5].find(size => (most - least) / (size * power) <= 6) ?? 10);
  const [first, last] = [Math.floor(least / step), Math.ceil((most || step) / step)];
  const ticks = Array.from({ length: last - first + 1 }, (_, place) => (first + place) * step);
  return { ticks, height: value => (value / step - first) / (last - first) };
}

export function rankScale(values) {
  const furthest = Math.max(10, ...values.filter(Number.isFinite));
  const ticks = [1, 10, 100, 1_000, 10_000, 100_000].filter(rank => rank <= furthest);
  return { ticks, height: rank => 1 - Math.log(rank) / Math.log(furthest) };
}

/** Each course has a `word`, and `values` with null for a gap. `level` is the height of a dashed line. */
export function chart({ label, periods, courses, scaleOf, level }) {
  const drawn = courses.filter(course => course.values.some(Number.isFinite)).slice(0, MOST_COURSES);
  const scale = scaleOf([level, ...drawn.flatMap(course => course.values)]);
  const draw = (box, width) =>
    fill(
      box,
      svg(
        "svg.map",
        { width, height: HEIGHT, role: "img", "aria-label": label },
        parts(periods, drawn, scale, level, width),
      ),
    );
  return [
    fitted(draw),
    drawn.length < courses.length && el("p.caption", {}, `${drawn.length} of ${courses.length} words are drawn.`),
  ];
}

function parts(periods, courses, scale, level, width) {
  const number = tick => tick.toLocaleString("en", { maximumSignificantDigits: 3 });
  const widest = texts => Math.max(0, ...texts.map(textWidth));
  const name = word => shortened(spaced(word), width / 3);
  const named = periods.map(period => shortened(period, width / 3));
  const left = Math.max(widest(scale.ticks.map(number)) + GAP, textWidth(named[0]) / 2);
  const right = width - Math.max(widest(courses.map(course => name(course.word))) + GAP, widest(named) / 2);
  const x = place => left + (place * (right - left)) / (periods.length - 1);
  const y = value => TOP + (HEIGHT - TOP - BOTTOM) * (1 - scale.height(value));
  const across = (kind, value) => svg(kind, { x1: left, x2: right, y1: y(value), y2: y(value) });
  const grid = tick => [
    across("line", tick),
    svg("text.soft", { x: left - GAP, y: y(tick) + 4, "text-anchor": "end" }, number(tick)),
  ];
  const every = Math.ceil((widest(named) + GAP) / (x(1) - x(0)));
  const period = (text, place) =>
    place % every === 0 && svg("text.soft", { x: x(place), y: HEIGHT - 6, "text-anchor": "middle" }, text);

  const end = course => y(course.values.findLast(Number.isFinite));
  let below = 0;
  function line({ word, values }, place) {
    const has = at => Number.isFinite(values[at]);
    const d = values.map((value, at) => (has(at) ? `${has(at - 1) ? "L" : "M"}${x(at)} ${y(value)}` : "")).join("");
    const lowest = HEIGHT - BOTTOM + 4 - LINE * (courses.length - 1 - place);
    below = Math.min(Math.max(below + LINE, end({ values }) + 4), lowest);
    return svg(
      `g.series.colour-${place % COLOURS}`,
      { "data-word": word },
      svg("path", { d, "stroke-dasharray": place >= COLOURS && "5 3" }),
      values.map((value, at) => has(at) && svg("circle", { cx: x(at), cy: y(value), r: 3 })),
      svg("text", { x: right + GAP, y: below }, name(word)),
    );
  }

  const lines = courses.toSorted((one, other) => end(one) - end(other)).map(line);
  return [scale.ticks.map(grid), Number.isFinite(level) && across("line.dashed", level), named.map(period), lines];
}
