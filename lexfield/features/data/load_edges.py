"""The edges that a load adds from a corpus and a series: USES, COLLOCATES and NEXT."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from lexfield.corpus.grouping import as_one
from lexfield.corpus.reading import stored_text, text_of
from lexfield.corpus.space_counts import STRONGEST, SpaceCounts
from lexfield.corpus.texts import Texts
from lexfield.corpus.units import Design, UnitUnclear
from lexfield.defaults import MOST_USES_EDGES
from lexfield.lexicon.space import Space, SpaceRecord
from lexfield.library import Library
from lexfield.loaders.corpora.corpus_source import NoText
from lexfield.loaders.corpora.dates import in_time_order
from lexfield.notes import note, quietly
from lexfield.options.data_options import LoadOptions
from lexfield.store import attachments, edges, schema

UNITS = "collocate_units"
"""The fact that tells which units the COLLOCATES were counted in. Other metadata may give others."""


@dataclass(frozen=True)
class CorpusEdges:
    library: Library
    options: LoadOptions

    def wants_uses(self, needed: int, stored: list[SpaceRecord]) -> bool:
        """Return whether a load writes USES, given what its new spaces need. All periods have them, or none."""
        if self.options.counts or any(record.counts for record in stored):
            return True
        return needed + sum(map(self._needed, stored)) <= MOST_USES_EDGES

    def complete(self, names: list[str]) -> None:
        """Give loaded spaces whatever edges they lack, and cache what their first question would wait for."""
        library, records = self.library, self._records(names)
        for record in records:
            with suppress(NoText):
                text_of(library, record).parts[0].prepare()
        if not (with_uses := self.wants_uses(0, records)):
            note(
                f"The graph has no USES edges from these documents to their words. That takes "
                f"{sum(map(self._needed, records)):,}, over the limit of {MOST_USES_EDGES:,}. --counts writes them."
            )
        with schema.writing(library.database, library.progress):
            for record in self._records(names):
                self.write(library.space(record), with_uses)

    def write(self, space: Space, with_uses: bool) -> SpaceRecord:
        """Write what one space lacks, and return its record. The caller holds the writers' lock."""
        library, record = self.library, space.record
        if (texts := stored_text(library, record)) is None:
            return record
        design = _units(texts)
        units = {"unit": design.unit_name or "document", "hash": hashlib.sha256(design.unit.tobytes()).hexdigest()[:16]}
        lacks_uses = with_uses and not record.counts
        lacks_collocates = record.edges.get("COLLOCATES") is None or record.facts[UNITS] != units
        if not lacks_uses and not lacks_collocates:
            return record
        if lacks_collocates and "COLLOCATES" in record.edges and not self.options.yes:
            doing = f"Counting the collocates of {record.name!r} again, by its new metadata,"
            _refuse_losing(doing, "COLLOCATES", edges.read(library.database, record, "COLLOCATES"))
        needed = texts.parts[0].document_frequency(space.tokens) if lacks_uses else 0
        library.require_room(
            edges.BYTES_EACH * (needed + STRONGEST * len(space)), f"Writing the counts of {record.name!r}"
        )
        counts = SpaceCounts.of(texts, library.wordnet(record.wordnet), space.tokens)
        with ThreadPoolExecutor(1) as pool:
            # Writing keeps only the server busy.
            ranking = pool.submit(_collocates, counts, design) if lacks_collocates else None
            if lacks_uses:
                with library.progress.task(f"Writing the counts of {record.name}", needed) as advance:
                    record = edges.rewrite(library.database, record, "USES", _uses(counts), advance)
            if ranking:
                with library.progress.task(f"Writing the collocates of {record.name}") as advance:
                    blocks = [ranking.result()]
                    record = edges.rewrite(library.database, record, "COLLOCATES", blocks, advance, **{UNITS: units})
        return record

    def _needed(self, record: SpaceRecord) -> int:
        texts = stored_text(self.library, record)
        return 0 if texts is None else texts.parts[0].document_frequency(self.library.space(record).tokens)

    def _records(self, names: list[str]) -> list[SpaceRecord]:
        return [record for record in self.library.spaces() if record.name in names]


def link_series(library: Library, series: str | None, agreed: bool) -> None:
    """Make a series' NEXT edges fit the periods that it has now. The caller holds the writers' lock."""
    by_period = {str(record.period): record for record in library.spaces() if series and record.series == series}
    needed = edges.relinkings(library.database, [by_period[each] for each in in_time_order(by_period)])
    if not agreed:
        _refuse_losing(
            f"Joining the periods of {series!r} anew", "NEXT", [edge for each in needed for edge in each.wrong]
        )
    for each in needed:
        edges.relink(library.database, each)


def _refuse_losing(doing: str, kind: str, going: list[edges.Stored]) -> None:
    if count := sum(edge.has_additions for edge in going):
        attachments.refuse(doing, [f"your properties on {count:,} {kind} relationships"])


def _units(texts: Texts) -> Design:
    """Return the units that `collocates` takes. Where that asks, a load cannot, and takes the documents."""
    with quietly():
        try:
            return as_one(texts, None, ())
        except UnitUnclear:
            return as_one(texts, "document", ())


def _uses(counts: SpaceCounts) -> Iterator[edges.Edges]:
    return (edges.Edges(documents, words, {"count": uses.tolist()}) for documents, words, uses in counts.uses())


def _collocates(counts: SpaceCounts, design: Design) -> edges.Edges:
    found = counts.collocates(design.unit)
    columns = {"count": found["count"], "log_dice": found["score"], "rank": found["rank"]}
    ends = found["word"].to_numpy(), found["other"].to_numpy()
    return edges.Edges(*ends, {name: column.tolist() for name, column in columns.items()})
