// The size of a label in a figure.

import { el } from "./dom.js";

const ruler = el("canvas", {}).getContext("2d");
ruler.font = "700 12px system-ui, sans-serif";

export const textWidth = text => ruler.measureText(text).width;

export function shortened(text, width) {
  if (textWidth(text) <= width) return text;
  const letters = [...text];
  while (letters.length > 1 && textWidth(`${letters.join("")}…`) > width) letters.pop();
  return `${letters.join("")}…`;
}
