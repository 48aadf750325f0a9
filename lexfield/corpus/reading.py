"""The text that is stored with a space, and its documents from the graph."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lexfield.corpus.concordance import Line, Spread, sample, spread, uses_in
from lexfield.corpus.texts import Texts
from lexfield.errors import InputError, some
from lexfield.files import PathLike, home_folder, stamp
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import TEXT_HASH, SpaceRecord
from lexfield.library import Library
from lexfield.loaders.corpora import checksums
from lexfield.loaders.corpora.corpus_source import CorpusChanged, NoText, TrainedOn
from lexfield.loaders.corpora.document import Description
from lexfield.loaders.corpora.labels import described
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.notes import note
from lexfield.store import packing, schema, stored_texts
from lexfield.store.cache import DiskMemo, recall, remember
from lexfield.store.migrations.earlier_readers import corpus_kind

if TYPE_CHECKING:
    from lexfield.store.migrations.to_3 import Restorer


@dataclass(frozen=True)
class Evidence:
    """What a corpus has of one word: its spread, the spread of its uses near some seeds, and lines of those."""

    spread: Spread
    spread_near: Spread
    lines: list[Line]


def text_of(library: Library, record: SpaceRecord, moved_to: PathLike | None = None) -> Texts:
    """Return a space's text. Raises NoText."""
    return _Opener(library, moved_to).open(record)


def texts_of(library: Library, pairings: list[Pairing], moved_to: PathLike | None, as_series: bool) -> Texts:
    """Return the texts of these spaces as one. Raises NoText."""
    opener, records = _Opener(library, moved_to), [each.space.record for each in pairings]
    return Texts.joined(list(map(opener.open, records)), [str(record.period) for record in records if as_series])


def texts_at_hand(library: Library, periods: list[Pairing], moved_to: PathLike | None) -> dict[str, Texts]:
    """Return, by name, the texts of those of a series' spaces that have one in this home."""
    opener, found, lacking = _Opener(library, moved_to), {}, {}
    for record in (each.space.record for each in periods if each.space.record.is_corpus):
        try:
            found[record.name] = opener.open(record)
        except CorpusChanged:
            raise
        except NoText as error:
            lacking[record.name] = error
    if lacking:
        note(f"There is no text for {some(lacking)}. {next(iter(lacking.values()))}")
    return found


def stored_text(library: Library, record: SpaceRecord) -> Texts | None:
    """Return the text that this home has of a space, which may be hidden, whatever has become of its files."""
    return _Opener(library, None).as_stored(record)


def evidence(
    library: Library, pairing: Pairing, word: str, seeds: list[str], moved_to: PathLike | None = None, count: int = 5
) -> Evidence:
    """Look a word up near seeds. Raises NoText, whose message suits a note."""
    text = text_of(library, pairing.space.record, moved_to)
    uses = uses_in(text, pairing.wordnet, [word])
    near = uses.near(uses_in(text, pairing.wordnet, seeds), text)
    return Evidence(spread(text, uses), spread(text, near), sample(text, near, count))


class _Opener:
    """Opens the texts that one command asks for. Periods that share a file have it checked once."""

    def __init__(self, library: Library, moved_to: PathLike | None) -> None:
        self._library, self._moved_to = library, None if moved_to is None else Path(moved_to).resolve()
        self._contents = checksums.remembering()
        database = library.database
        # Users can edit the Document nodes, so a copy holds only until the next write. A copied home has its own.
        self._graph_state = f"{home_folder()} {database.address.uri} {database.last_write()}"

    def open(self, record: SpaceRecord) -> Texts:
        if not record.is_corpus:
            raise InputError(
                f"The space {record.name!r} was not trained here, so it has no texts. Load some with `lexfield load "
                "--name NAME --corpus PATH`, and give that as --space."
            )
        TrainedOn(record).unchanged(self._moved_to, self._checksum, corpus_kind(record))
        if (text := self._stored(record)) is None:
            record, text = self._restored(record)
        return self._with_documents(record, text)

    def as_stored(self, record: SpaceRecord) -> Texts | None:
        text = self._stored(record)
        return None if text is None else self._with_documents(record, text)

    def _with_documents(self, record: SpaceRecord, text: Tokenised) -> Texts:
        state = f"{self._graph_state} {record!r}"
        documents = self._library.held_texts.get(state, list, lambda: self._documents(record, text, state))
        return Texts([text], documents)

    def _documents(self, record: SpaceRecord, text: Tokenised, state: str) -> list[Description]:
        cached = recall(record.fingerprint, f"documents-{record.key}", list)
        if cached and cached[0] == state:
            return [Description(*row) for row in json.loads(cached[1])]
        nodes = self._library.documents(record)
        if len(nodes) != len(text.lengths):
            raise CorpusChanged(
                f"{record.name!r} was loaded with {len(text.lengths):,} documents, and the graph has {len(nodes):,} "
                "of them. Load it again with --replace. To leave documents out of a question, use --where."
            )
        documents = [described(record, node, cut) for node, cut in zip(nodes, text.cut.tolist(), strict=True)]
        remember(record.fingerprint, f"documents-{record.key}", [state, json.dumps(documents)])
        return documents

    def _stored(self, record: SpaceRecord) -> Tokenised | None:
        """Return the text in the home, or None if it is absent or damaged."""

        def read() -> Tokenised:
            memo = DiskMemo(f"{record.fingerprint}-{record.facts[TEXT_HASH]}", self._library.progress)
            text: Tokenised = packing.read(stored_texts.path_of(record), Tokenised)
            return replace(text, stored_as=record.facts[TEXT_HASH], memo=memo)

        if TEXT_HASH not in record.facts:
            return None
        try:
            path = stored_texts.path_of(record)
            return self._library.held_texts.get(f"{path} {stamp(path)}", Tokenised, read)
        except (FileNotFoundError, ValueError):
            return None

    @cached_property
    def _restorer(self) -> "Restorer":
        from lexfield.store.migrations.to_3 import Restorer

        return Restorer(self._library.database, self._library.progress, self._library.wordnet, self._checksum)

    def _restored(self, asked: SpaceRecord) -> tuple[SpaceRecord, Tokenised]:
        with schema.writing(self._library.database, self._library.progress):
            # Another command may have stored the text, or dropped the space, in the meantime.
            record = next((each for each in self._library.spaces() if each.key == asked.key), None)
            if record and self._stored(record) is None:
                record = self._restorer.restore(record, self._moved_to)
        if record is None or (text := self._stored(record)) is None:
            raise NoText(_why_lacking(asked))
        return record, text

    def _checksum(self, files: list[Path]) -> str:
        """Return the checksum of some files. Those that have not been touched are not read."""
        name = checksums.stamp(files)
        if name is None:
            return self._contents(files)
        return recall("sources", name, str) or remember("sources", name, self._contents(files))


def _why_lacking(record: SpaceRecord) -> str:
    from_files = f"put its files back at {record.source} or name them with --corpus PATH"
    from_files = from_files if Path(record.source).is_absolute() else "load its texts again with replace=True"
    if TEXT_HASH not in record.facts:
        return f"An earlier Lexfield loaded {record.name!r}, and stored no text. To store it now, {from_files}."
    folder = stored_texts.folder_of(record.key)
    state, other = (
        ("is damaged", "a backup")
        if stored_texts.path_of(record).exists()
        else ("is not in this home", "the home that loaded it")
    )
    return f"The text of {record.name!r} {state}. Copy texts/{folder.name} from {other} to {folder}, or {from_files}."
