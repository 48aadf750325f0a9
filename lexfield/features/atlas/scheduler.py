"""Survey a whole space a part at a time, and keep each part in the cache, so that an interrupt loses little."""

import os
import pickle
import threading
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import psutil

from lexfield.analysis.neighbours import nearest
from lexfield.arrays import Integers
from lexfield.errors import InputError, ServerError
from lexfield.jobs import workers
from lexfield.lexicon.fields.survey import Survey, survey
from lexfield.lexicon.memo import Memo, name_of
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import Space, SpaceRecord
from lexfield.lexicon.wordnet import Wordnet, WordnetRecord
from lexfield.progress import Progress
from lexfield.store.cache import DiskMemo, recall, remember

PART = 256
"""Words in a job. It is the same everywhere, since walks in one batch stop together and so shape the last digits."""
FEW_PARTS = 4
"""So few are done before worker processes would have started."""
IDLE_SECONDS = 10
_OPENED = Memo(1)
"""In a worker, the pairing of its last job, with all that it derived from that."""


def is_surveyed(pairing: Pairing, top: int) -> bool:
    return all(recall(pairing.cache_key, name, Survey) for name in _parts(pairing, top))


def surveyed(pairing: Pairing, top: int, cluster: str | None, progress: Progress) -> Survey:
    """Return the survey of every word that the wordnet has, computing only the parts that the cache lacks."""
    fingerprint, parts = pairing.cache_key, _parts(pairing, top)
    done = {name: recall(fingerprint, name, Survey) for name in parts}
    if lacking := [name for name, part in done.items() if part is None]:
        from joblib import parallel_config

        doing = f"Walking from every word of {pairing.space.name}"
        with workers(cluster) as run, progress.task(doing, len(pairing.ranked)) as advance:
            advance(sum(len(rows) for name, rows in parts.items() if name not in lacking))
            source = _source(pairing, cluster, len(lacking))
            # Naming links holds the GIL, so threads would leave all cores but one idle.
            in_processes = isinstance(source, _Cached)
            with parallel_config("loky", idle_worker_timeout=IDLE_SECONDS) if in_processes else nullcontext():
                if in_processes:
                    # One worker first fills the cache with all that each would otherwise derive.
                    list(run([partial(_survey, source, np.array(pairing.ranked[-1:]), top)]))
                jobs = [partial(_survey, source, np.array(parts[name]), top) for name in lacking]
                for name, part in zip(lacking, run(jobs), strict=True):
                    done[name] = remember(fingerprint, name, part)
                    advance(len(parts[name]))
    found = [part for part in done.values() if part and len(part.rows)]
    if not found:
        raise InputError(f"{pairing.wordnet.record.title} has no content word of {pairing.space.name!r}.")
    return Survey.joined(found)


def narrowed(pairing: Pairing, words: list[str], neighbours: int, progress: Progress) -> Pairing:
    """Return a pairing whose space has only these of its words, each linked to its nearest among them."""
    space = pairing.space
    if len(words) == len(space) and neighbours == space.neighbours.shape[1]:
        return pairing
    rows = np.sort([space.index[word] for word in words])
    fingerprint = f"{space.cache_key}-{name_of(narrowed, space, rows, neighbours)}"
    record = replace(space.record, fingerprint=fingerprint, size=len(rows), neighbours=neighbours)

    def build() -> Space:
        texts, tags = ([column[row] for row in rows] for column in (space.texts, space.tags))
        vectors = space.vectors[rows]
        return Space(texts, tags, space.frequency[rows], space.counts[rows], *nearest(vectors, neighbours), vectors)

    memo = DiskMemo(record.fingerprint, progress)
    own = memo.get("space", Space, build, f"Finding {space.name}'s neighbours among the shared words")
    own = replace(own, record=record, one_tag_each=space.one_tag_each, memo=memo)
    return _paired(pairing.wordnet, own, progress)


@dataclass(frozen=True)
class _Cached:
    """A pairing for a process on this machine, which maps the same cache files."""

    wordnet: WordnetRecord
    space: SpaceRecord
    one_tag_each: bool
    client: int

    def open(self) -> Pairing:
        if os.getpid() != self.client:
            threading.Thread(target=_end_with, args=[self.client], daemon=True).start()
        quiet = Progress()
        wordnet = recall(self.wordnet.fingerprint, "wordnet", Wordnet)
        space = recall(self.space.fingerprint, "space", Space)
        if wordnet is None or space is None:
            raise ServerError("The cache was emptied while this command read it. Run the command again.")
        wordnet = replace(wordnet, record=self.wordnet, memo=DiskMemo(self.wordnet.fingerprint, quiet))
        memo = DiskMemo(self.space.fingerprint, quiet)
        return _paired(wordnet, replace(space, record=self.space, one_tag_each=self.one_tag_each, memo=memo), quiet)


@dataclass(frozen=True)
class _Sent:
    """A pairing for a cluster's worker, which unpickles it only once."""

    wordnet: WordnetRecord
    space: SpaceRecord
    pickled: bytes

    def open(self) -> Pairing:
        pairing: Pairing = pickle.loads(self.pickled)
        return pairing


def _source(pairing: Pairing, cluster: str | None, parts: int) -> Pairing | _Cached | _Sent:
    """Return the pairing in the form in which jobs get it."""
    wordnet, space = pairing.wordnet.record, pairing.space.record
    if cluster:
        return _Sent(wordnet, space, pickle.dumps(pairing))
    if parts <= FEW_PARTS:
        return pairing
    if recall(wordnet.fingerprint, "wordnet", Wordnet) and recall(space.fingerprint, "space", Space):
        return _Cached(wordnet, space, pairing.space.one_tag_each, os.getpid())
    return pairing


def _survey(source: Pairing | _Cached | _Sent, rows: Integers, top: int) -> Survey:
    if not isinstance(source, Pairing):
        source = _OPENED.get(f"{source.wordnet!r} {source.space!r}", Pairing, source.open)
    return survey(source, rows, top)


def _end_with(client: int) -> None:
    """End a worker when its client is killed. It would otherwise wait for ever to hand in its part."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(client).wait()
    os._exit(1)


def _parts(pairing: Pairing, top: int) -> dict[str, Integers]:
    ranked = pairing.ranked
    parts = (ranked[first : first + PART] for first in range(0, len(ranked), PART))
    return {name_of(survey, pairing, rows, top): rows for rows in parts}


def _paired(wordnet: Wordnet, space: Space, progress: Progress) -> Pairing:
    return Pairing(wordnet, space, DiskMemo(Pairing(wordnet, space).cache_key, progress))
