"""The text behind a loaded space. It is used only while the corpus is at hand, even if the cache still has it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from lexfield.errors import InputError, some
from lexfield.files import PathLike
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import Space, SpaceRecord
from lexfield.library import Library
from lexfield.loaders.corpora import checksums
from lexfield.loaders.corpora.corpus import Corpus
from lexfield.loaders.corpora.labels import node_metadata
from lexfield.loaders.corpora.source import CorpusGone as CorpusGone
from lexfield.loaders.corpora.source import TrainedOn
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.loaders.source import origin_of
from lexfield.texts.concordance import Line, Spread, sample, spread, uses_of


@dataclass(frozen=True)
class Evidence:
    """What a corpus has of one word: its spread, the spread of its uses near some seeds, and lines of those."""

    spread: Spread
    spread_near: Spread
    lines: list[Line]


def corpus_of(library: Library, record: SpaceRecord, moved_to: PathLike | None = None) -> Corpus:
    """Return the corpus that a space was trained on, to be read from its files and its metadata table again."""
    corpus, _ = _located(library.space(record), moved_to, _contents)
    if "metadata" in record.recipe and not (corpus.metadata and corpus.metadata.exists()):
        raise CorpusGone(f"The metadata table of {record.name!r} is needed, and is gone. Run its `load` again.")
    return replace(corpus, where=tuple(record.recipe.get("where", ())))


def text_of(library: Library, pairing: Pairing, moved_to: PathLike | None = None) -> Tokenised:
    """Return a space's corpus, tokenised as it was for training."""
    return _tokenised(library, pairing.space, moved_to, _contents, Corpus.periods)


def texts_at_hand(
    library: Library, periods: list[Pairing], moved_to: PathLike | None, notes: list[str]
) -> dict[str, Tokenised]:
    """Return, by name, the texts of those of a series' spaces that still have one."""
    texts, gone = {}, {}
    # Periods may share one table, which is then checked once, and read at most once.
    contents, divided = cache(_contents), cache(Corpus.periods)
    for pairing in periods:
        record = pairing.space.record
        if origin_of(record).trained_on():
            try:
                texts[record.name] = _tokenised(library, pairing.space, moved_to, contents, divided)
            except CorpusGone as error:
                if moved_to is not None:
                    raise
                gone[record.name] = error
    if gone:
        notes.append(f"The corpus of {some(gone)} is no longer as it was loaded. {next(iter(gone.values()))}")
    return texts


def evidence(
    library: Library, pairing: Pairing, word: str, seeds: list[str], moved_to: PathLike | None = None, count: int = 5
) -> Evidence:
    """Look a word up near seeds. Raises CorpusGone, whose message suits a note."""
    text = text_of(library, pairing, moved_to)
    uses = uses_of(text, pairing.wordnet, [word])
    near = uses.near(uses_of(text, pairing.wordnet, seeds), text)
    return Evidence(spread(text, uses), spread(text, near), sample(text, near, count))


def _contents(*files: Path) -> str:
    return checksums.contents(list(files))


def _located(space: Space, moved_to: PathLike | None, contents: Callable[..., str]) -> tuple[Corpus, str]:
    """Return a space's corpus and the name of its cached text. Files that have not been touched are not read."""
    trained = origin_of(space.record).trained_on()
    if trained is None:
        raise InputError(
            f"The space {space.name!r} was not trained here, so it has no texts. Load some with `lexfield load --name "
            "NAME --corpus PATH`, and give that as --space."
        )

    def checksum(files: list[Path]) -> str:
        stamp = checksums.stamp(files)
        return space.memo.get(stamp, str, lambda: contents(*files)) if stamp else contents(*files)

    return trained.locate(None if moved_to is None else Path(moved_to).resolve(), checksum)


def _tokenised(
    library: Library,
    space: Space,
    moved_to: PathLike | None,
    contents: Callable[..., str],
    divided: Callable[[Corpus], dict[str, Corpus]],
) -> Tokenised:
    corpus, name = _located(space, moved_to, contents)
    record, trained = space.record, TrainedOn(space.record)

    def read() -> Tokenised:
        own = corpus
        if trained.needs_nodes:
            own = replace(own, known={node["id"]: node_metadata(node) for node in library.documents(record)})
        elif own.period:
            own = divided(replace(own, period=None)).get(own.period, own)
        return trained.tokenise(own, library.wordnet(record.wordnet))

    return space.memo.get(name, Tokenised, read, f"Reading {corpus.describe()}, once")
