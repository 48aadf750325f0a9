"""Name the dictionary's link from some seeds to each word, with evidence that a reader can check."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexfield.analysis.ranks import highest
from lexfield.arrays import Floats, Integers
from lexfield.lexicon.links.definitions import Definitions
from lexfield.lexicon.links.senses import choose_senses
from lexfield.lexicon.links.thesaurus import UP, WALK_TOLERANCE, Thesaurus, spans, uses_of
from lexfield.lexicon.links.trails import DERIVATIONS, NONE, PARTS, STRUCTURAL, Layer, Trails, told
from lexfield.lexicon.links.variants import MAIN_SENSE, PLURAL, variants_of
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.wordnet import RELATIONS
from lexfield.words import Token

LINKS = (*STRUCTURAL, "defines", "defined_by", "near")
"""In order: a word gets the first that applies."""
DEFINES, DEFINED_BY, NEAR = range(len(STRUCTURAL), len(LINKS))
RARE_SENSE = 0.02
"""A sense with less than this share of a word's use gives the word no link."""
NEAR_SHARE = 1 / 120
"""Of the ranked words, which is the top 100 of 12,000."""
NEAR_STEPS = 5
_NEEDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("broader", "narrower", "sibling"), UP),
    "opposite": ("ANTONYM",),
    "part": PARTS,
    "derived": DERIVATIONS,
    "near": RELATIONS,
}


def verdict_of(link: str | None) -> str:
    return "associative" if link is None else "glossed" if link in ("defines", "defined_by") else "definitional"


@dataclass(frozen=True, eq=False)
class Links:
    """The embedding helps to choose the seeds' senses. Given those, every link is the dictionary's alone."""

    pairing: Pairing
    given: list[Seed]
    walked: Floats | None = None
    """The walk from the chosen senses, where a batch has computed it already."""

    @cached_property
    def seeds(self) -> list[Seed]:
        """The seeds with their chosen senses."""
        return self.given if any(seed.chosen for seed in self.given) else choose_senses(self.pairing, self.given)

    @cached_property
    def start(self) -> sparse.csr_array:
        """Where the walk over synsets starts: evenly at each seed, and by weight at its senses."""
        senses = [sense for seed in self.seeds for sense in seed.chosen]
        weights = np.array([sense.weight for sense in senses])
        places = np.zeros(len(senses), dtype=np.intp), np.array([sense.synset for sense in senses], dtype=np.intp)
        return sparse.csr_array((weights / weights.sum(), places), shape=(1, len(self.pairing.wordnet.synsets)))

    @cached_property
    def walk(self) -> Floats:
        """Each word's score in a walk from the chosen senses."""
        if self.walked is not None:
            return self.walked
        if not self.start.nnz:
            return np.zeros(len(self.pairing.space))
        return np.asarray(self._thesaurus.walker.walk(self.start, self._thesaurus.readout, WALK_TOLERANCE)[0])

    @cached_property
    def kinds(self) -> Integers:
        """For each of the space's words, its link's place in LINKS, or NONE."""
        kinds = self._direct.copy()
        forms, bases = self._variants
        unlinked = kinds[forms] == NONE
        np.minimum.at(
            kinds,
            forms[unlinked],
            np.where(self._is_seed[bases], LINKS.index("derived"), self._direct[bases])[unlinked],
        )
        kinds[self._near[kinds[self._near] == NONE]] = NEAR
        return kinds

    @cached_property
    def names(self) -> list[str | None]:
        """Each of the space's words' link, if it has one."""
        return [None if kind == NONE else LINKS[kind] for kind in self.kinds.tolist()]

    def evidence(self, row: int) -> str | None:
        """Return the path that links one of the space's words, or the definition with the matching word in brackets."""
        kind, texts = int(self.kinds[row]), self.pairing.space.texts
        if kind == NONE:
            return None
        if kind == NEAR:
            return self._near_path(row)
        if self._direct[row] == NONE:
            forms, bases = self._variants
            base = min(bases[forms == row].tolist(), key=lambda base: -1 if self._is_seed[base] else self._direct[base])
            form = f"{texts[row]} is a form of {texts[base]}"
            return form if self._is_seed[base] else f"{form}; {self.evidence(base)}"
        return self._evidence(kind, texts[row], self._thesaurus.uses, self.pairing.spelling, row)

    def of(self, token: Token) -> tuple[str, str] | None:
        """Return the link to any word, and its evidence. A word outside the vocabulary is never merely `near`."""
        space, wordnet = self.pairing.space, self.pairing.wordnet
        if rows := [space.index[word] for word in space.ids_of(token) if word in space.index]:
            row = min(rows, key=lambda row: self.kinds[row])
            return None if self.kinds[row] == NONE else (LINKS[self.kinds[row]], str(self.evidence(row)))
        spelling = wordnet.spelling([token])
        uses = uses_of(spelling, wordnet)
        kind = int(self._kinds_of(uses, spelling)[0])
        return None if kind == NONE else (LINKS[kind], self._evidence(kind, token.text, uses, spelling, 0))

    def glosses(self, rows: Integers | list[int]) -> dict[int, str]:
        """Return a definition for each of these words that one links to the seeds, whichever link the word is given."""
        uses, spelling, definitions = self._thesaurus.uses, self.pairing.spelling, self._definitions
        found = {}
        for row in np.intersect1d(rows, np.flatnonzero(definitions.defining(spelling))).tolist():
            found[row] = definitions.defining_evidence(_entries(spelling, row), mark=False)
        for row in np.intersect1d(rows, np.flatnonzero(definitions.defined(uses))).tolist():
            found[row] = definitions.defined_evidence(self.pairing.space.texts[row], _entries(uses, row), mark=False)
        return found

    def nearest_sense(self, row: int) -> int | None:
        """Return the synset of one of the space's words that is closest to the seeds, or else its commonest."""
        synsets = _entries(self._thesaurus.uses, row)
        if not len(synsets):
            return None
        steps = self._steps_away[synsets]
        kinds = np.where(
            self._definitions.holds_a_seed(synsets),
            np.minimum(self._trails.kinds[synsets], DEFINED_BY),
            self._trails.kinds[synsets],
        )
        return int(synsets[np.lexsort((steps, kinds))[0]])

    def impossible(self) -> list[str]:
        """Return the links that this wordnet cannot give, for want of such relations or of definitions."""
        wordnet = self.pairing.wordnet

        def build() -> list[str]:
            has = {RELATIONS[kind] for kind in np.unique(wordnet.relations["kind"]).tolist()}
            lacking = [link for link, relations in _NEEDS.items() if has.isdisjoint(relations)]
            return lacking + ([] if any(wordnet.glosses) else ["defines", "defined_by"])

        return sorted(wordnet.memo.get("impossible-links", list, build), key=LINKS.index)

    @cached_property
    def _thesaurus(self) -> Thesaurus:
        return Thesaurus(self.pairing)

    @cached_property
    def _trails(self) -> Trails:
        return Trails.of(self._thesaurus, self.seeds)

    @cached_property
    def _definitions(self) -> Definitions:
        return Definitions(self._thesaurus, self.seeds)

    @cached_property
    def _direct(self) -> Integers:
        return self._kinds_of(self._thesaurus.uses, self.pairing.spelling)

    @cached_property
    def _is_seed(self) -> np.ndarray:
        space, marks = self.pairing.space, np.zeros(len(self.pairing.space), dtype=bool)
        marks[[space.index[seed.word] for seed in self.seeds if seed.lemma and seed.word in space.index]] = True
        return marks

    @cached_property
    def _variants(self) -> tuple[Integers, Integers]:
        """Pairs of a word and another, a seed or linked, of which it is a variant spelling or close derivative."""
        variants = variants_of(self._thesaurus)
        bases = np.flatnonzero((self._direct != NONE) | self._is_seed)
        owners, entries = spans(variants.indptr, bases)
        # Variants share a main sense, which is no link if the link is by another: gallon is no form of the girl gal.
        by_main_sense = self._thesaurus.uses[bases] @ (self._trails.kinds != NONE) >= MAIN_SENSE
        passes_on = by_main_sense | (np.isin(self._direct[bases], (DEFINES, DEFINED_BY)) & ~self._is_seed[bases])
        kept = passes_on[owners] | (variants.data[entries] == PLURAL)
        return variants.indices[entries][kept], bases[owners][kept]

    @cached_property
    def _rings(self) -> list[Layer]:
        """The synsets by their number of steps from the chosen senses."""
        edges, seen = self._thesaurus.edges(*RELATIONS), np.zeros(self.start.shape[1], dtype=bool)
        rings = [Layer(self.start.indices, np.zeros(self.start.nnz, dtype=np.intp))]
        for _ in range(NEAR_STEPS):
            seen[rings[-1].synsets] = True
            ring = rings[-1].step(edges)
            rings.append(ring.only(~seen[ring.synsets]))
        return rings

    @cached_property
    def _steps_away(self) -> Integers:
        steps = np.full(self.start.shape[1], NONE, dtype=np.int8)
        for count, ring in enumerate(self._rings):
            steps[ring.synsets] = count
        return steps

    @cached_property
    def _near(self) -> Integers:
        """The words that the walk favours most over any other seeds', if a short path leads to them."""
        typical, uses = self._thesaurus.typical, self._thesaurus.uses
        lift = np.divide(self.walk, typical, out=np.zeros(len(typical)), where=(typical > 0) & ~self._is_seed)
        rows = highest(lift[None], max(round(NEAR_SHARE * len(self.pairing.ranked)), 1))[0]
        owners, entries = spans(uses.indptr, rows)
        close = (self._steps_away[uses.indices[entries]] != NONE) & (uses.data[entries] >= RARE_SENSE)
        return np.asarray(rows[np.unique(owners[close])])

    def _near_path(self, row: int) -> str:
        uses = self._thesaurus.uses
        synsets = _entries(uses, row, RARE_SENSE)
        synset = synsets[self._steps_away[synsets].argmin()]
        ring = self._rings[self._steps_away[synset]]
        return told(ring, int(np.flatnonzero(ring.synsets == synset)[0]), self.pairing.wordnet.names)

    def _kinds_of(self, uses: sparse.csr_array, spelling: sparse.csr_array) -> Integers:
        kinds = np.full(uses.shape[0], NONE, dtype=np.int8)
        kinds[self._definitions.defined(uses)] = DEFINED_BY
        kinds[self._definitions.defining(spelling)] = DEFINES
        by_sense = self._trails.kinds[uses.indices]
        entries = np.flatnonzero(by_sense != NONE)
        entries = entries[uses.data[entries] >= RARE_SENSE]
        np.minimum.at(kinds, np.searchsorted(uses.indptr, entries, side="right") - 1, by_sense[entries])
        return kinds

    def _evidence(self, kind: int, text: str, uses: sparse.csr_array, spelling: sparse.csr_array, row: int) -> str:
        if kind == DEFINES:
            return self._definitions.defining_evidence(_entries(spelling, row))
        if kind == DEFINED_BY:
            return self._definitions.defined_evidence(text, _entries(uses, row))
        wordnet, synsets = self.pairing.wordnet, _entries(uses, row, RARE_SENSE)
        synset = int(synsets[self._trails.kinds[synsets] == kind][0])
        if LINKS[kind] == "synonym":
            return f"{wordnet.names[synset]}: {wordnet.meaning(synset)}"
        return self._trails.path(synset)


def _entries(matrix: sparse.csr_array, row: int, least: float = 0) -> Integers:
    """Return the columns of one row's entries, the largest first."""
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    order = np.argsort(-matrix.data[span], kind="stable")
    return np.asarray(matrix.indices[span][order][matrix.data[span][order] >= least])
