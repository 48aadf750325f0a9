"""Reading the page in a test."""

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"
in_one_browser = pytest.mark.parametrize("browser", ["chromium"], indirect=True)
"""For tests that are costly, and for downloads, which Firefox makes without telling Playwright."""
_FAULTS = """async () => {
  await new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const faults = [], width = document.documentElement.clientWidth;
  const told = (fault, part) => faults.push(`${fault}: ${part.tagName} ${part.textContent.slice(0, 40)}`);
  const shown = selector => [...document.querySelectorAll(selector)].filter(part => part.checkVisibility());
  for (const part of shown("body *:not(option, input, select, svg *)")) {
    const box = part.getBoundingClientRect(), style = getComputedStyle(part);
    if (box.width && (box.left < -1 || box.right > width + 1)) told("outside the window", part);
    if (part.clientWidth && part.scrollWidth > part.clientWidth + 8) told("too wide", part);
    if (style.overflowY === "hidden" && part.scrollHeight > part.clientHeight + 1) told("cut short", part);
  }
  for (const figure of shown("svg.map")) {
    const frame = figure.getBoundingClientRect(), labels = [...figure.querySelectorAll("text")];
    const boxes = labels.map(label => label.getBoundingClientRect());
    for (const [place, box] of boxes.entries()) {
      const shared = (other, from, to) => Math.min(box[to], other[to]) - Math.max(box[from], other[from]);
      const covers = other => shared(other, "left", "right") > 4 && shared(other, "top", "bottom") > 4;
      if (box.height < 11) told("too small", labels[place]);
      if (box.left < frame.left - 2 || box.right > frame.right + 2) told("cut off", labels[place]);
      if (boxes.slice(0, place).some(covers)) told("overlaps", labels[place]);
    }
  }
  return faults;
}"""


def titled(page, title):
    expect(page.locator("#result[aria-busy=false] h1")).to_have_text(title)


def summary(page):
    return page.locator(".summary p").all_text_contents()


def cells(rows):
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent))")


def box(page, name):
    return page.locator(f"#controls [name={name}]")


def layout_faults(page, widths=(320, 600, 1000, 1280)):
    """Return, for each width that has any, what is cut off, too small to read or on top of something else."""
    faults = {}
    for width in widths:
        page.set_viewport_size({"width": width, "height": 800})
        faults[width] = page.evaluate(_FAULTS)
    return {width: found for width, found in faults.items() if found}
