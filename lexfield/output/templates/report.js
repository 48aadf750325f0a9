"use strict";
// Words reach the page only through textContent, so none of them can be markup.
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const dataOf = (element) => JSON.parse(element.querySelector("script")?.textContent ?? "[]");

function shown(value, decimals = 0, format = "plain") {
  if (typeof value !== "number") return value ?? "";
  if (format === "p") return value < 0.001 ? "< 0.001" : value.toFixed(3);
  if (format === "percent") return `${(100 * value).toFixed(2)}%`;
  if (format === "signed") return (value < 0 ? "" : "+") + value.toFixed(2);
  if (value !== 0 && Math.abs(value) < 0.001) return value.toExponential(1);
  return value.toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

function enliven(listing) {
  const { rows, decimals, formats } = dataOf(listing);
  const body = listing.querySelector("tbody"), headings = [...listing.querySelectorAll("th")];
  const search = make("input", { type: "search", placeholder: "Search", ariaLabel: "Search this table" });
  const more = make("button", { className: "more", textContent: "Show more" });
  const count = make("span", { className: "count" });
  let limit = body.rows.length;

  function draw() {
    const wanted = search.value.trim().toLowerCase();
    const has = (test) => (row) => row.some((cell) => typeof cell === "string" && test(cell.toLowerCase()));
    const exact = has((text) => text === wanted), partial = has((text) => text.includes(wanted));
    const found = wanted ? [...rows.filter(exact), ...rows.filter((row) => partial(row) && !exact(row))] : rows;
    body.replaceChildren(...found.slice(0, limit).map((row) => {
      const line = make("tr");
      line.append(...row.map((cell, column) => shown(cell, decimals[column], formats[column])).map((text, column) =>
        make("td", { textContent: text, className: text.length > 40 ? "long" : headings[column].className })));
      return line;
    }));
    more.hidden = found.length <= limit;
    count.textContent = found.length > limit || wanted ? `${shown(Math.min(limit, found.length))} of ${shown(found.length)} rows` : "";
  }

  headings.forEach((heading, column) => {
    const button = make("button", { textContent: heading.textContent });
    heading.replaceChildren(button);
    button.onclick = () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      headings.forEach((other) => { other.ariaSort = null; });
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      rows.sort((first, second) => {
        const a = first[column], b = second[column];
        if (a === null || b === null) return (a === null) - (b === null);
        return sign * (typeof a === "number" && typeof b === "number" ? a - b : String(a).localeCompare(b));
      });
      draw();
    };
  });
  search.oninput = draw;
  more.onclick = () => { limit += Math.max(limit, 80); draw(); };
  listing.querySelector("table").classList.toggle("wide", headings.length > 10);
  if (rows.length > 10) listing.querySelector(".scroll").before(search);
  listing.append(more, count);
  draw();
}

function nameOnHover(figure) {
  const points = dataOf(figure), svg = figure.querySelector("svg"), tip = document.getElementById("tip");
  svg.onpointermove = svg.onpointerdown = (event) => {
    const box = svg.getBoundingClientRect();
    let nearest = null, reach = event.pointerType === "touch" ? 24 : 12;
    for (const [x, y, text] of points) {
      const distance = Math.hypot(box.left + x * box.width - event.clientX, box.top + y * box.height - event.clientY);
      if (distance < reach) [nearest, reach] = [text, distance];
    }
    tip.hidden = nearest === null;
    tip.textContent = nearest;
    tip.style.left = `${Math.max(0, Math.min(event.clientX + 12, innerWidth - 230))}px`;
    tip.style.top = `${event.clientY - 34}px`;
  };
  svg.onpointerleave = (event) => { tip.hidden ||= event.pointerType !== "touch"; };
  addEventListener("scroll", () => { tip.hidden = true; });
}

// A point's text starts with its word, and a colon or a bracket follows.
function findOnFigure(figure) {
  const points = dataOf(figure), plot = figure.querySelector(".plot");
  if (points.length < 50) return;
  const search = make("input", { type: "search", placeholder: "Find words", ariaLabel: "Find words on this figure" });
  const count = make("p", { className: "count", ariaLive: "polite" }), pins = make("div");
  const words = points.map(([, , text]) => text.split(/: | \(/)[0].toLowerCase());
  search.oninput = () => {
    const found = search.value.toLowerCase().split(/[\s,]+/).filter(Boolean).flatMap((wanted) => {
      const exact = points.filter((_, place) => words[place] === wanted);
      return exact.length ? exact : points.filter((_, place) => words[place].startsWith(wanted)).slice(0, 8);
    });
    pins.replaceChildren(...found.map(([x, y, text]) => {
      const pin = make("span", { className: "pin" });
      pin.append(make("span", { textContent: text.split(/: | \(/)[0] }));
      Object.assign(pin.style, { left: `${100 * x}%`, top: `${100 * y}%` });
      return pin;
    }));
    count.textContent = found.map(([, , text]) => text).join("; ") || (search.value.trim() && "No such word here.");
  };
  plot.append(pins);
  figure.prepend(search);
  figure.append(count);
}

document.querySelectorAll(".listing").forEach(enliven);
document.querySelectorAll("figure").forEach(nameOnHover);
document.querySelectorAll("figure").forEach(findOnFigure);
