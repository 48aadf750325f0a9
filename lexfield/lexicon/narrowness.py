"""Centre a space whose vectors all point the same way, as those of a language model's last layer do.

In such a space, a difference of cosines shows which seed is nearer the common direction, and little about any word.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from lexfield.analysis.geometry import centred, first_direction_share, mean_cosine
from lexfield.arrays import Floats
from lexfield.lexicon.space import Space
from lexfield.lexicon.vectors import Vectors
from lexfield.notes import note

NARROW = 0.9
"""The mean cosine between words above which a space is centred. That of word2vec is 0.06, and of distilgpt2 0.99."""
FEWEST_WORDS = 30
"""Fewer words than this may simply be on one topic."""


def narrow_centre(matrix: Floats) -> Floats | None:
    """Return the mean of these unit vectors if they are narrow, and else None."""
    if len(matrix) < FEWEST_WORDS or mean_cosine(matrix) <= NARROW or (matrix == matrix[0]).all():
        return None
    return np.asarray(matrix.mean(axis=0, dtype=np.float64), dtype=np.float32)


def centre_if_narrow(vectors: Vectors, raw: bool) -> Vectors:
    """Return the vectors, centred if they are narrow and not wanted `raw`. Facts and notes say which."""
    centre = narrow_centre(vectors.matrix)
    if centre is None:
        return vectors
    before = mean_cosine(vectors.matrix)
    told = f"These vectors are narrow: any two words have a cosine of about {before:.3f}."
    if raw:
        return replace(vectors, notes=[*vectors.notes, f"{told} They are kept raw, so do not trust small differences."])
    matrix = centred(vectors.matrix, centre)
    told += " They were centred, by subtracting their mean; --raw keeps them as they are."
    if (share := first_direction_share(matrix)) > 0.5:
        told += (
            f" One direction still holds {share:.0%} of their variance, so neighbours may be poor. "
            "For a language model, --layer input is usually better."
        )
    return replace(
        vectors,
        matrix=matrix,
        cased={written: centred(vector, centre) for written, vector in vectors.cased.items()},
        facts=vectors.facts | {"centred": True, "raw_mean_cosine": round(before, 4), "centre": centre.tolist()},
        notes=[*vectors.notes, told],
    )


def centre_like(vectors: Floats, facts: dict[str, Any]) -> Floats:
    """Return new unit vectors with the centring, if any, that a space with these facts was given."""
    return centred(vectors, np.array(facts["centre"])) if "centre" in facts else vectors


def for_audit(space: Space) -> Callable[[Floats], Floats]:
    """Return what to do to a space's vectors before cosines are compared: centre them, if no load has measured it."""
    record = space.record
    centre = narrow_centre(space.vectors) if record.recipe.get("raw") or "mean_cosine" not in record.facts else None
    if centre is None:
        return lambda vectors: vectors
    narrow = f"{space.name} is narrow: any two words have a cosine of about {mean_cosine(space.vectors):.3f}."
    if record.recipe.get("raw"):
        note(f"{narrow} It is kept raw, so a lean may be only that of the seeds to the common direction.")
        return lambda vectors: vectors
    note(f"{narrow} Its vectors were centred for these cosines. To centre the space, load it again with --replace.")
    return lambda vectors: centred(vectors, centre)
