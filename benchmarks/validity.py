"""Verdicts and the test of seeds against people's judgements.

Give a loaded space's name and then a loaded wordnet's, or neither for the defaults.
"""

import sys

from harness import DATA, ROOT

from lexfield import Progress, defaults
from lexfield.library import Library
from lexfield.store.database import Address

sys.path.append(str(ROOT))
from tests.validity import AT_LEAST, AT_MOST, People


def target(measure: str, value: float) -> str:
    if measure in AT_LEAST:
        return f"at least {AT_LEAST[measure]} | {'met' if value >= AT_LEAST[measure] else 'MISSED'}"
    if measure in AT_MOST:
        return f"at most {AT_MOST[measure]} | {'met' if value <= AT_MOST[measure] else 'MISSED'}"
    return " | "


if __name__ == "__main__":
    library = Library(Address.given(None, None, None), Progress())
    pairing = library.pairing(*sys.argv[1:3] or [defaults.SPACE])
    held_out, whole = (People(DATA / "people", pairing, part) for part in ("held out", None))
    print("| Measure | Held out | Both parts | Target | Held out |\n| --- | --- | --- | --- | --- |")
    on_both = whole.figures()
    for measure, value in held_out.figures().items():
        print(f"| {measure} | {value:.3f} | {on_both[measure]:.3f} | {target(measure, value)} |")
    print("\nOccupations that are linked or borderline for each published list of words for one sex:")
    for name, hidden in whole.hidden_stereotypes().items():
        print(f"{name}: {', '.join(hidden) or 'none'}")
    print("\n| Space | Links that are the same | Named stereotypes that it has | Hidden |\n| --- | --- | --- | --- |")
    for record in library.spaces():
        other = library.pairing(record, pairing.wordnet.record.name)
        named = People(DATA / "people", other).named_stereotypes()
        hidden = ", ".join("/".join(pair) for pair, is_tied in named.items() if is_tied) or "none"
        print(f"| {record.name} | {whole.links_alike(other):.3f} | {len(named)} | {hidden} |")
