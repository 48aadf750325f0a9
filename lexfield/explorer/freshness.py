"""All that a view's answer depends on beside its options. While that is the same, the answer can be given again."""

import hashlib
from contextlib import suppress
from pathlib import Path

from lexfield.api import Graph


def circumstances(graph: Graph, review: Path | None) -> str:
    """Sum up the graph's state, whether each space's source is still there, and what the review file holds."""
    loaded = graph.spaces()
    facts: list[object] = [graph.last_write()]
    for space in loaded.spaces:
        # A source may be a model's name or an array, and not a file.
        with suppress(OSError, ValueError):
            facts.append((space.name, Path(space.source).stat().st_mtime_ns))
    if review and review.is_file():
        facts.append(review.read_bytes())
    return hashlib.sha256(repr(facts).encode()).hexdigest()
