"""The sum of the vectors around every use of every word, in one compiled pass over a text."""

from typing import Any

from lexfield.analysis.compiled import compiled


@compiled
def add_contexts(
    tokens: Any, counted: Any, starts: Any, cell: Any, target: Any, context: Any, vectors: Any, reach: int, sums: Any
) -> None:
    """Add to `sums`, by cell and word, the vectors within reach of each counted token. The nearest weigh most.

    `cell` has an entry for each document, and `target` and `context` give each lemma's row in `sums` and in `vectors`.
    In each, -1 leaves it out. The token 0 ends a passage, and every document.
    """
    for document in range(len(cell)):
        if cell[document] < 0:
            continue
        for place in range(starts[document], starts[document + 1]):
            word = target[tokens[place]]
            if word < 0 or not counted[place]:
                continue
            total = sums[cell[document], word]
            for direction in (-1, 1):
                for step in range(1, reach + 1):
                    token = tokens[place + direction * step]
                    if token == 0:
                        break
                    if context[token] >= 0:
                        vector, weight = vectors[context[token]], vectors.dtype.type(reach + 1 - step)
                        for dimension in range(len(vector)):
                            total[dimension] += weight * vector[dimension]
