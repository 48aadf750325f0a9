// The views, under the questions that they answer. Each has:
//   label, question, about(loaded, state)    its tab, and the words of its empty page
//   settle(state, loaded)             optional: the state with its defaults, if more than the space has one
//   isAsked(state)                    whether enough has been typed to ask the server
//   button                            the label of its form's button, if it has one
//   changes(state), always(state)     optional: changes to the options that the server declares, and values to add
//   finishForm(parts, state)          optional: its form with whatever else it needs
//   invites(error)                    optional: whether a refusal should lead to the empty page
//   examples(state, seeds, loaded)    [label, changes to the state] for its empty page
//   resume(state)                     optional: earlier work to offer on its empty page
//   draw(shown, state, refresh, options)   its `main` part, and perhaps what goes `beside` it, its `files` and its `deck`
//   evidence(state, shown)            how to explain the chosen word, if words open their evidence
//   readsTexts                        whether it needs a corpus, and so stays with its own space between visits
//   keepsToItself                     whether it stays with its own words too

import atlas from "./atlas.js";
import changes from "./changes.js";
import collocates from "./collocates.js";
import contrast from "./contrast.js";
import field from "./field.js";
import groups from "./groups.js";
import lines from "./lines.js";
import list from "./list.js";
import timeline from "./timeline.js";
import uses from "./uses.js";

export const QUESTIONS = {
  "What goes with a word?": { field, collocates, contrast, atlas },
  "Who says it, and when?": { groups, timeline, changes },
  "How is it used?": { lines, uses },
  "What belongs on a list?": { list },
};
export const VIEWS = Object.assign({}, ...Object.values(QUESTIONS));
