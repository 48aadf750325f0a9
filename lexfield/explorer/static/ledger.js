// The answers of a review file: those that the file holds, those on their way to it, and how to take them back.

const ledgers = new Map();
/** Answers are sent in turn, so that taking one back cannot overtake it. */
let sending = Promise.resolve();

export const allSent = () => sending;

class Ledger {
  /** What the file holds, as the server last told it. */
  saved = new Map();
  /** Answers that are on their way, or that have an `error`. */
  unsaved = new Map();
  /** Each change, as an item and the answer that it had before. */
  changes = [];
  /** Sends one answer, and gives all that the file then holds. */
  send = async (_item, _value) => ({});
  onChange = () => {};

  /** Return an item's answer, or "" if it has none. */
  answerOf(item) {
    return this.unsaved.get(item)?.value ?? this.saved.get(item) ?? "";
  }

  get failures() {
    return [...this.unsaved].filter(([, entry]) => entry.error);
  }

  answer(item, value) {
    this.changes.push([item, this.answerOf(item)]);
    this.#write(item, value);
  }

  /** Give the last item that was changed its earlier answer, and return that item. */
  undo() {
    const [item, before] = this.changes.pop() ?? [];
    if (item) this.#write(item, before);
    return item;
  }

  retry() {
    for (const [item, { value }] of this.failures) this.#write(item, value);
  }

  #write(item, value) {
    const entry = { value, error: "" };
    this.unsaved.set(item, entry);
    this.onChange();
    sending = sending.then(async () => {
      try {
        this.saved = new Map(Object.entries(await this.send(item, value)));
        if (this.unsaved.get(item) === entry) this.unsaved.delete(item);
      } catch (error) {
        entry.error = error instanceof Error ? error.message : String(error);
      }
      this.onChange();
    });
  }
}

/** Return a file's ledger. It outlives the view, so that undo and failed answers do too. */
export function ledgerOf(file, saved, send) {
  if (!ledgers.has(file)) ledgers.set(file, new Ledger());
  return Object.assign(ledgers.get(file), { saved: new Map(Object.entries(saved)), send });
}

addEventListener("beforeunload", event => {
  if ([...ledgers.values()].some(ledger => ledger.unsaved.size)) event.preventDefault();
});
