"""The text behind a loaded space. It is used only while the corpus is at hand, even if the cache still has it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from lexfield.errors import InputError, some
from lexfield.files import PathLike
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import SpaceRecord
from lexfield.library import Library
from lexfield.loaders.corpora.corpus import Corpus
from lexfield.loaders.corpora.source import TrainedOn, checksum_of, node_metadata
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.loaders.source import origin_of
from lexfield.texts.concordance import Line, Spread, sample, spread, uses_of


class CorpusGone(InputError):
    """A space's corpus is not where it was, or has changed."""


@dataclass(frozen=True)
class Evidence:
    """What a corpus has of one word: its spread, the spread of its uses near some seeds, and lines of those."""

    spread: Spread
    spread_near: Spread
    lines: list[Line]


def corpus_of(library: Library, record: SpaceRecord, moved_to: PathLike | None = None) -> Corpus:
    """Return the corpus that a space was trained on, ready to give the same documents with the same metadata."""
    return _with_metadata(library, record, _located(record, moved_to, checksum_of))


def text_of(library: Library, pairing: Pairing, moved_to: PathLike | None = None) -> Tokenised:
    """Return a space's corpus, tokenised as it was for training."""
    return _tokenised(library, pairing, _located(pairing.space.record, moved_to, checksum_of), Corpus.periods)


def texts_at_hand(
    library: Library, periods: list[Pairing], moved_to: PathLike | None, notes: list[str]
) -> dict[str, Tokenised]:
    """Return, by name, the texts of those of a series' spaces that still have one."""
    texts, gone = {}, []
    # Periods may share one table, which is then checked once, and read at most once.
    checksum, divided = cache(checksum_of), cache(Corpus.periods)
    for pairing in periods:
        record = pairing.space.record
        if origin_of(record).trained_on():
            try:
                texts[record.name] = _tokenised(library, pairing, _located(record, moved_to, checksum), divided)
            except CorpusGone:
                if moved_to is not None:
                    raise
                gone.append(record.name)
    if gone:
        notes.append(f"The corpus of {some(gone)} is no longer as it was loaded. If it has moved, add --corpus PATH.")
    return texts


def evidence(
    library: Library, pairing: Pairing, word: str, seeds: list[str], moved_to: PathLike | None = None, count: int = 5
) -> Evidence:
    """Look a word up near seeds. Raises CorpusGone, whose message suits a note."""
    text = text_of(library, pairing, moved_to)
    uses = uses_of(text, pairing.wordnet, [word])
    near = uses.near(uses_of(text, pairing.wordnet, seeds), text)
    return Evidence(spread(text, uses), spread(text, near), sample(text, near, count))


def _located(record: SpaceRecord, moved_to: PathLike | None, checksum: Callable[[Corpus], str]) -> Corpus:
    trained = origin_of(record).trained_on()
    if trained is None:
        raise InputError(
            f"The space {record.name!r} was not trained here, so it has no texts. Load some with `lexfield load --name "
            "NAME --corpus PATH`, and give that as --space."
        )
    if corpus := trained.locate(None if moved_to is None else Path(moved_to).resolve(), checksum):
        return corpus
    if moved_to is not None:
        raise CorpusGone(f"{moved_to} is not the corpus that {record.name!r} was trained on: its files differ.")
    raise CorpusGone(
        f"The corpus is no longer at {record.source} as it was loaded. If it has moved, add --corpus PATH. If it has "
        "changed, load it again with --replace."
    )


def _with_metadata(library: Library, record: SpaceRecord, corpus: Corpus) -> Corpus:
    if not TrainedOn(record).needs_nodes:
        return corpus
    return replace(corpus, known={node["id"]: node_metadata(node) for node in library.documents(record)})


def _tokenised(
    library: Library, pairing: Pairing, corpus: Corpus, divided: Callable[[Corpus], dict[str, Corpus]]
) -> Tokenised:
    record = pairing.space.record
    trained = TrainedOn(record)

    def read() -> Tokenised:
        own = _with_metadata(library, record, corpus)
        if own.period and own.known is None:
            own = divided(replace(own, period=None)).get(own.period, own)
        return trained.tokenise(own, library.wordnet(record.wordnet))

    return pairing.space.memo.get(trained.cached_as, Tokenised, read, f"Reading {corpus.describe()}, once")
