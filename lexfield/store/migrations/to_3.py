"""Schema 3 stores each corpus space's tokenised text in the home, and has a Document node for each of its documents.

It tells a space's words and documents by a property, where earlier schemas had labels for each space.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from lexfield import cypher
from lexfield.errors import InputError
from lexfield.lexicon.space import TEXT_HASH, SpaceRecord
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora import checksums
from lexfield.loaders.corpora.corpus import Corpus, ReadingLog
from lexfield.loaders.corpora.corpus_source import Checksum, CorpusChanged, TrainedOn
from lexfield.loaders.corpora.document import Copy, Document
from lexfield.loaders.corpora.forms import Lemmatiser
from lexfield.loaders.corpora.labels import (
    FILE_COLUMN,
    has_file_column,
    node_properties,
    property_names,
    without_copies,
)
from lexfield.loaders.corpora.tokens import Reading
from lexfield.notes import quietly
from lexfield.progress import Progress
from lexfield.store import schema, spaces, staging, stored_texts
from lexfield.store.database import Database
from lexfield.store.migrations import kept_texts
from lexfield.store.migrations.cached_texts import cached_documents
from lexfield.store.migrations.earlier_readers import LAST_UNSTORED, EarlierLemmatiser, corpus_kind, training_version
from lexfield.store.records import properties_of

_EARLIER_DEFAULTS, _LAST_WITH_THEM = {"dimensions": 300, "gamma": 0.0}, 2


def migrate(database: Database, progress: Progress, wordnet_named: Callable[[str], Wordnet]) -> None:
    keys = [record.key for record in spaces.records(database)] + [row["key"] for row in staging.unfinished(database)]
    labels = [(f"Lexfield_{key}", spaces.WORD, key) for key in keys]
    labels += [(f"LexfieldDocument_{key}", spaces.DOCUMENT, key) for key in keys]
    for old, new, key in labels:
        database.run(cypher.query("migrations/3/key_nodes", old=old, new=new), key=key)
    schema.index_spaces(database)
    restorer = Restorer(database, progress, wordnet_named)
    for record in spaces.records(database):
        if not record.is_corpus or TEXT_HASH in record.facts:
            continue
        defaults = {"defaults": _EARLIER_DEFAULTS} if training_version(record) <= _LAST_WITH_THEM else {}
        noted = replace(record, facts=record.facts | defaults)
        database.all("spaces/annotate", keys=[record.key], properties={"facts": properties_of(noted)["facts"]})
        # A space whose text cannot be had now stays as it is. A command that needs the text tries again, and says why.
        with suppress(InputError, OSError):
            restorer.restore(noted)
    with database.transaction() as transaction:
        for old, _, _ in labels:
            transaction.run(cypher.query("migrations/3/drop_label", old=old)).consume()
        transaction.run(cypher.query("migrations/3/finish")).consume()


@dataclass(frozen=True)
class Restorer:
    """Stores the texts that this home lacks, from their files or an old cache. Its user holds the writers' lock."""

    database: Database
    progress: Progress
    wordnet_named: Callable[[str], Wordnet]
    checksum: Checksum = field(default_factory=checksums.remembering)
    periods: Callable[[Corpus], dict[str, Corpus]] = field(default_factory=lambda: cache(Corpus.periods))
    """Periods may share one table, which is then read once."""

    def restore(self, record: SpaceRecord, moved_to: Path | None = None) -> SpaceRecord | None:
        """Return the record of a space whose text has been stored, or None if that text is not to be had."""
        nodes = spaces.read_documents(self.database, record) if record.document_properties else []
        account, trained, is_earlier = ReadingLog(), TrainedOn(record), training_version(record) <= LAST_UNSTORED
        documents = self._documents(record, moved_to, {node.get("id") for node in nodes}, account)
        if documents is None:
            return None
        lemmatiser = (EarlierLemmatiser if is_earlier else Lemmatiser).of(self.wordnet_named(record.wordnet))
        with self.progress.task(f"Storing the text of {record.name}, once"):
            reading = trained.tokenise(documents, lemmatiser)
        text = replace(reading.text, name_uses=reading.text.name_uses[:0]) if is_earlier else reading.text
        if record.facts.get(TEXT_HASH, text.cache_key) != text.cache_key or len(nodes) not in (0, len(text.lengths)):
            return None
        stored = replace(record, facts=record.facts | {TEXT_HASH: text.cache_key})
        stored_texts.write(stored, text)
        return stored if stored == record else self._publish(stored, reading, account.copies)

    def _documents(
        self, record: SpaceRecord, moved_to: Path | None, ids: set[str | None], account: ReadingLog
    ) -> Iterable[Document] | None:
        kept = kept_texts.in_this_home(record.source)
        trained = TrainedOn(replace(record, source=str(kept)) if kept and kept.exists() else record)
        try:
            corpus = trained.unchanged(moved_to, self.checksum, corpus_kind(record))
        except CorpusChanged:
            corpus = None
        if corpus is None:
            return cached_documents(record)
        if "metadata" in record.recipe and not (corpus.metadata and corpus.metadata.exists()):
            # The table that may have chosen among the documents is gone, and their nodes tell which it chose.
            everything = replace(corpus, metadata=None, where=(), period=None).documents(copies=True)
            return (document for document in everything if document.id in ids)
        if corpus.period:
            with quietly():
                corpus = self.periods(replace(corpus, period=None)).get(corpus.period, corpus)
        return without_copies(corpus, account)

    def _publish(self, record: SpaceRecord, reading: Reading, copies: list[Copy]) -> SpaceRecord:
        """Record a text's hash. A space of the first release gets its Document nodes in the same step."""
        facts = {"copies": len(copies), FILE_COLUMN: has_file_column(reading.documents)} | record.facts
        record, lacks_nodes = replace(record, facts=facts), not record.document_properties
        if lacks_nodes:
            nodes = node_properties(reading.documents, reading.text.lengths.tolist())
            record = replace(record, document_properties=property_names(nodes))
            staging.delete_nodes(self.database, spaces.DOCUMENT, record.key, self.progress)
            staging.write_documents(self.database, record, nodes)
        with self.database.transaction() as transaction:
            staging.revise(transaction, record, copies)
            if lacks_nodes:
                transaction.run(cypher.query("migrations/3/show_documents"), key=record.key).consume()
        return record
