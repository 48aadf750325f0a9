// The views, under the questions that they answer. Each has:
//   label, question, about(loaded, state)    its tab, and the words of its empty page
//   settle(state, loaded)             optional: the state with its defaults, if more than the space has one
//   options(state)                    what to ask the server, or null while something is still to be typed
//   invites(error)                    optional: whether a refusal should lead to the empty page
//   controls(state, loaded)           its form
//   examples(state, seeds, loaded)    [label, changes to the state] for its empty page
//   resume(state)                     optional: earlier work to offer on its empty page
//   draw(shown, state, refresh)       its `main` part, and perhaps what goes `beside` it, its `files` and its `deck`
//   evidence(state, shown)            how to explain the chosen word, if words open their evidence
//   readsTexts                        whether it needs a corpus, and so stays with its own space between visits
//   keepsToItself                     whether it stays with its own words too

import atlas from "./atlas.js";
import changes from "./changes.js";
import contrast from "./contrast.js";
import field from "./field.js";
import groups from "./groups.js";
import lines from "./lines.js";
import list from "./list.js";
import timeline from "./timeline.js";
import uses from "./uses.js";

export const QUESTIONS = {
  "What goes with a word?": { field, contrast, atlas },
  "Who says it, and when?": { groups, timeline, changes },
  "How is it used?": { lines, uses },
  "What belongs on a list?": { list },
};
export const VIEWS = Object.assign({}, ...Object.values(QUESTIONS));
