// The address holds the whole view, so that Back, reload and bookmarks work. It is relative, so that a proxy may
// serve the page under any path.

/** @returns {Record<string, string>} */
export function current() {
  const given = [...new URLSearchParams(location.search)].filter(([key]) => !key.endsWith("token"));
  return { view: "field", ...Object.fromEntries(given) };
}

export const addressOf = state => `?${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;

/** Go to an address, or to the same one again. */
export function visit(address) {
  if (address !== addressOf(current())) history.pushState(null, "", address);
  dispatchEvent(new Event("visit"));
}

export const change = changes => visit(addressOf({ ...current(), ...changes }));

/** Return those of some keys that have a value. */
export const pick = (state, keys) => Object.fromEntries(keys.filter(key => state[key]).map(key => [key, state[key]]));

/** Write words as they would be typed. Only the server divides what was typed, and it sends the lists as `typed`. */
export function joined(words) {
  if (!words.some(word => /\s/.test(word))) return words.join(" ");
  return words.length > 1 ? words.join(", ") : `${words[0]},`;
}
