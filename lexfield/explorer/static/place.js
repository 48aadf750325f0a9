// Where the reader was in each view: how far down, and which parts were open. Back returns there.

import { byId } from "./dom.js";

const places = new Map();
const parts = () => [...byId("main").querySelectorAll("details")].filter(part => part.dataset.part);
history.scrollRestoration = "manual";

export function keepPlace(key) {
  const opened = parts().filter(part => part.open);
  places.set(key, { top: scrollY, opened: opened.map(part => part.dataset.part) });
}

export function returnToPlace(key) {
  const { top, opened } = places.get(key) ?? { top: 0, opened: [] };
  // A part may hold further parts, which are drawn only as it opens.
  for (const name of opened) {
    const part = parts().find(own => own.dataset.part === name);
    part?.setAttribute("open", "");
    part?.dispatchEvent(new Event("toggle"));
  }
  // Figures and tables take their height in the next frame.
  requestAnimationFrame(() => setTimeout(() => scrollTo(0, top)));
}
