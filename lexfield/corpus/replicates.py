"""Replicates: a corpus space trained again on halves of its units, to show what other texts of the kind would give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from scipy import sparse

from lexfield.analysis.half_samples import PARTS, SPLITS, deal, halves_of_parts
from lexfield.analysis.ppmi import BREAK, cooccurrences
from lexfield.analysis.svd import ROUGH_TOLERANCE
from lexfield.arrays import Floats, Integers, Mask
from lexfield.corpus.reading import text_of
from lexfield.corpus.texts import Texts
from lexfield.corpus.units import STRETCH, metadata_table, refuse_fragments, units
from lexfield.jobs import workers
from lexfield.lexicon.memo import derived
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import Guests
from lexfield.lexicon.wordnet import Wordnet
from lexfield.library import Library
from lexfield.loaders.corpora.corpus_source import CorpusChanged, NoText, TrainedOn
from lexfield.loaders.corpora.phrases import FoundPhrases
from lexfield.loaders.corpora.tokenised import BLOCK, Tokenised
from lexfield.loaders.corpora.training import TooLittleText, Training, phrase_contexts
from lexfield.notes import note, quietly
from lexfield.options.text_options import Replicated, TimelineOptions
from lexfield.progress import Progress
from lexfield.words import Token, parse_token

STRETCHES = 64
"""A corpus with too few units to deal into parts is cut into this many stretches of equal length."""


@dataclass(frozen=True)
class ReplicateUnits:
    """What was dealt into halves: a column such as author, `document`, or `stretch`, and how many of them."""

    unit: str
    units: int

    def describe(self) -> str:
        if self.unit == "stretch":
            return f"{self.units} stretches of the text, which say nothing of other authors"
        return f"{self.units:,} documents" if self.unit == "document" else f"{self.units:,} units, by {self.unit}"


@dataclass(frozen=True, eq=False, repr=False)
class Replicates:
    """Every word and phrase of a corpus space, with its vector in both halves of each split."""

    words: list[str]
    counts: Integers
    vectors: Floats
    """By split, half and word, in half precision. A word that a half never uses has zeros there."""
    unit: str
    units: int

    @property
    def halved(self) -> ReplicateUnits:
        return ReplicateUnits(self.unit, self.units)

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def rows(self, ids: Sequence[str]) -> Integers:
        """Return each word's row, or -1 if it has none, as when the corpus is now read into other words."""
        return np.array([self.index.get(word, -1) for word in ids], dtype=np.intp)

    def measure(self, statistic: Callable[..., Floats | float], *lists: Sequence[str]) -> Floats:
        """Return a statistic of the vectors of these lists of words, by split and half.

        A word that has no row gets NaN, so that nothing which depends on it has an interval.
        """
        rows = list(map(self.rows, lists))

        def in_half(half: Floats) -> Floats | float:
            return statistic(*(np.where(own[:, None] < 0, np.nan, half[own].astype(np.float32)) for own in rows))

        return np.array([list(map(in_half, split)) for split in self.vectors], dtype=np.float64)


@dataclass(frozen=True)
class Workplace:
    """Where replicates are trained, and who is told. Neither changes them."""

    cluster: str | None
    progress: Progress
    space_name: str
    cache_key = ""


def replicates_of(
    library: Library,
    pairing: Pairing,
    options: Replicated | TimelineOptions,
    splits: int = SPLITS,
) -> Replicates | None:
    """Return a space's replicates, which are trained once. A space without texts, or with too few, has none."""
    space = pairing.space
    if not space.record.is_corpus:
        return None
    try:
        text, training = text_of(library, space.record, options.corpus), TrainedOn(space.record).training
        workplace = Workplace(options.cluster, library.progress, space.name)
        return _replicate(
            text, training, space.guests, library.wordnet(space.record.wordnet), options.unit, splits, workplace
        )
    except CorpusChanged:
        raise
    except NoText as error:
        note(f"{space.name} cannot be trained again on halves of its texts. {error}")
    except TooLittleText:
        note(f"{space.name} cannot be trained again on halves of its texts: half is too little to train on.")
    return None


def train_replicates(
    texts: Texts,
    training: Training,
    phrases: FoundPhrases,
    unit: str | None = None,
    splits: int = SPLITS,
    cluster: str | None = None,
    advance: Callable[[int], None] = lambda halves: None,
) -> Replicates:
    """Deal the units into parts, count each part once, and train on the sums that make each half."""
    (text,) = texts.parts
    words, (rows,) = training.frequent([text], 1)
    part_at, halved = _parts(texts, unit, training.random_seed)
    tokens = training.rows_of_tokens(text, rows)
    count = partial(_count, tokens, part_at, len(words), training.window)
    contexts = [
        phrase_contexts(text, _uses_in(phrases, part_at[phrases.start] == part), tokens, len(words), training.window)
        for part in range(PARTS)
    ]
    vectors = np.empty((2 * splits, len(words) + len(phrases.texts), training.dimensions), dtype=np.float16)
    with workers(cluster) as run:
        counts = list(run([partial(count, part) for part in range(PARTS)]))
        jobs = [
            partial(_train, training, [counts[part] for part in half], [contexts[part] for part in half])
            for half in halves_of_parts(splits)
        ]
        for place, trained in enumerate(run(jobs)):
            vectors[place] = trained
            advance(1)
    ids, uses = [token.id for token in words.tokens] + phrases.texts, np.r_[words.counts, phrases.counts]
    return Replicates(ids, uses, vectors.reshape(splits, 2, len(ids), -1), halved.unit, halved.units)


def locate_phrases(text: Tokenised, wordnet: Wordnet, ids: Sequence[str]) -> FoundPhrases:
    """Find those of these guests that are several words in the text, in any inflection."""

    def lemmas(word: str) -> list[int]:
        return text.lemmas_called(word) or text.lemmas_called(wordnet.inflected_from(Token(word)) or "")

    found: list[str] = []
    uses = [np.empty((3, 0), dtype=int)]
    for phrase in ids:
        if not text.lemmas_called(phrase):
            pattern = [text.with_lemmas(lemmas(word)) for word in parse_token(phrase).text.split("_")]
            if all(pattern) and len(starts := text.find(pattern)):
                uses.append(np.stack(np.broadcast_arrays(len(found), starts, len(pattern))))
                found.append(phrase)
    return FoundPhrases(found, *np.concatenate(uses, axis=1))


@derived()
def _replicate(
    texts: Texts, training: Training, guests: Guests, wordnet: Wordnet, unit: str | None, splits: int, at: Workplace
) -> Replicates:
    with at.progress.task(f"Training {at.space_name} again on halves of its texts, once", 2 * splits) as advance:
        phrases = locate_phrases(texts.parts[0], wordnet, sorted(guests.stored()))
        return train_replicates(texts, training, phrases, unit, splits, at.cluster, advance)


def _parts(text: Texts, unit: str | None, random_seed: int) -> tuple[Integers, ReplicateUnits]:
    """Return the part that each token is dealt to, and what was dealt."""
    ids, files, metadata, _ = zip(*text.documents, strict=True)
    with quietly():
        codes, name = units(metadata_table(ids, metadata, files), np.zeros(len(ids), dtype=int), unit)
    distinct, unit_of = np.unique(codes, return_inverse=True)
    starts, halved = text.starts, ReplicateUnits(name or "document", len(distinct))
    if name is None:
        refuse_fragments(text)
    if halved.units < PARTS or name == STRETCH:
        starts, unit_of = np.linspace(0, text.offsets[-1], STRETCHES + 1).astype(int), np.arange(STRETCHES)
        halved = ReplicateUnits("stretch", STRETCHES)
    return np.repeat(deal(halved.units, random_seed).astype(np.int8)[unit_of], np.diff(starts)), halved


def _uses_in(phrases: FoundPhrases, chosen: Mask) -> FoundPhrases:
    return FoundPhrases(phrases.texts, phrases.phrase[chosen], phrases.start[chosen], phrases.length[chosen])


def _count(tokens: Integers, part_at: Integers, size: int, window: int, part: int) -> sparse.csr_array:
    def own_tokens(start: int) -> Integers:
        inside = part_at[start : start + PARTS * BLOCK] == part
        # The token after each stretch is kept as a break, so that no window joins two stretches.
        kept = inside | np.roll(inside, 1)
        return np.where(inside[kept], tokens[start : start + PARTS * BLOCK][kept], BREAK)

    return cooccurrences(map(own_tokens, range(0, len(tokens), PARTS * BLOCK)), size, window)


def _train(training: Training, counts: list[sparse.csr_array], contexts: list[sparse.csr_array]) -> Floats:
    return training.embed(sum(counts[1:], counts[0]), sum(contexts[1:], contexts[0]), ROUGH_TOLERANCE)
