"""A name gives a Wordnet, a Space or a Pairing. One library serves any number of threads."""

import threading
from dataclasses import replace

from lexfield import defaults
from lexfield.arrays import Floats
from lexfield.downloads import locked
from lexfield.errors import InputError, NotLoadedYet, ServerError, did_you_mean, some
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.links.glosses import Mentions
from lexfield.lexicon.memo import Memo
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import Guests, Space, SpaceRecord
from lexfield.lexicon.wordnet import Wordnet, WordnetRecord
from lexfield.loaders.source import origin_of
from lexfield.progress import Progress
from lexfield.store import gds, migrations, schema, spaces, stored_wordnet
from lexfield.store.cache import DiskMemo
from lexfield.store.database import Address, Database, Row
from lexfield.store.server.process import LocalServer

MOST_HELD = 48


class Library:
    """A server, reached when it is first needed, and what has been read from it.

    Names are looked up in the graph at every call, since another client may have changed it. Arrays are held by their
    record, so nothing that is held can be stale.
    """

    def __init__(self, address: Address | None, progress: Progress) -> None:
        self.address = address
        self.local = None if address else LocalServer()
        self.progress = progress
        self._database: Database | None = None
        self._connecting = threading.Lock()
        self._held = Memo(MOST_HELD)
        self.held_texts = Memo(MOST_HELD)

    @property
    def database(self) -> Database:
        """The connection, to a server that is running and a graph of the current schema."""
        database = self._connect()
        try:
            state = schema.read_state(database)
        except ServerError:
            # A notebook may have outlived its server, and the driver's connections with it.
            database = self._connect(instead_of=database)
            state = schema.read_state(database)
        if state and state.version < schema.VERSION:
            self.require_room(migrations.ROOM, "Bringing the graph up to date")
            migrations.migrate(database, self.progress, lambda name: self._stored_wordnet(database, name))
        return database

    def close(self) -> None:
        with self._connecting:
            if self._database:
                self._database.close()
                self._database = None

    def require_room(self, size: int, doing: str) -> None:
        """Refuse a write of so many bytes that the local server's disk cannot hold."""
        if self.local:
            self.local.require_room(size, doing)

    def spaces(self) -> list[SpaceRecord]:
        return spaces.records(self.database)

    def wordnets(self) -> list[WordnetRecord]:
        return stored_wordnet.records(self.database)

    def wordnet_fingerprint(self) -> str | None:
        """Return WordNet 3.0's fingerprint, if it is loaded."""
        return next((record.fingerprint for record in self.wordnets() if record.name == defaults.WORDNET), None)

    def space_record(self, name: str) -> SpaceRecord:
        may_load = self.local is not None and name == defaults.SPACE
        records = {} if may_load and self._is_new() else {record.name: record for record in self.spaces()}
        if name in records:
            return records[name]
        if may_load and not records:
            raise NotLoadedYet(space=True)
        how = "Run `lexfield load` for it" if name == defaults.SPACE else "Load it with `lexfield load --name`"
        others = f", or choose from: {some(records)}" if records else ""
        raise InputError(f"There is no space {name!r}.{did_you_mean(name, records)} {how}{others}.")

    def wordnet(self, name: str | None = None) -> Wordnet:
        """Return the wordnet of this name, or else WordNet 3.0."""
        name = name or defaults.WORDNET
        records = {} if self._is_new() else {record.name: record for record in self.wordnets()}
        if name in records:
            return self._held.get(
                repr(records[name]), Wordnet, lambda: self._open_wordnet(self.database, records[name])
            )
        if name != defaults.WORDNET:
            loaded = f", or choose from: {some(records)}" if records else ""
            raise InputError(
                f"There is no wordnet {name!r}.{did_you_mean(name, records)} Load it with `lexfield load --wordnet "
                f"NAME --lexicon SOURCE`{loaded}."
            )
        if self.local:
            raise NotLoadedYet(space=False)
        raise InputError(f"WordNet is not loaded at {self.database.address.uri}. Run `lexfield load` first.")

    def packaged_wordnet(self) -> Wordnet:
        """Return WordNet 3.0 from its download rather than from the graph, so that no server is needed."""

        def read() -> Wordnet:
            from lexfield.loaders.wordnets.princeton import read_wordnet

            return read_wordnet(self.progress)[0]

        def open_() -> Wordnet:
            record = WordnetRecord(fingerprint="packaged" + "".join(jar.sha256[:24] for jar in locked("wordnet")))
            memo = DiskMemo(record.fingerprint, self.progress)
            return replace(memo.get("wordnet", Wordnet, read), record=record, memo=memo)

        return self._held.get("packaged wordnet", Wordnet, open_)

    def prepare(self, wordnet: Wordnet, space: Space) -> None:
        """Cache the costliest parts of what every field needs. Neither half has to be in the graph yet."""
        fingerprints = wordnet.record.fingerprint, space.record.fingerprint
        wordnet = replace(wordnet, memo=DiskMemo(fingerprints[0], self.progress))
        space = replace(space, memo=DiskMemo(fingerprints[1], self.progress))
        Pairing(wordnet, space, DiskMemo("-".join(fingerprints), self.progress)).pool("n", defaults.RANDOM_SEED)
        Mentions.of(wordnet)

    def space(self, which: str | SpaceRecord) -> Space:
        record = self.space_record(which) if isinstance(which, str) else which
        return self._held.get(repr(record), Space, lambda: self._open_space(record))

    def pairing(self, space: str | SpaceRecord, wordnet: str | None = None) -> Pairing:
        """Return a space with a wordnet of its language: the one that it was loaded for, unless another is named."""
        opened = self.space(space)
        paired = self.wordnet(wordnet or opened.record.wordnet)
        if paired.language_code != opened.record.language:
            raise InputError(
                f"The space {opened.name!r} is in the language {opened.record.language}, and the wordnet "
                f"{paired.record.name!r} in {paired.language_code}. Choose a wordnet of the space's language."
            )
        fingerprints = f"{paired.record.fingerprint}-{opened.record.fingerprint}"
        return self._held.get(
            f"{paired.record!r} {opened.record!r}",
            Pairing,
            lambda: Pairing(paired, opened, DiskMemo(fingerprints, self.progress)),
        )

    def documents(self, record: SpaceRecord) -> list[Row]:
        """Return the properties of a corpus space's documents, in order."""
        return spaces.read_documents(self.database, record)

    def on_engine(self, walks: Walks, engine: str) -> tuple[Walks, str]:
        """Return the walks as one engine computes them, and the name of the engine that ran."""
        if engine != "gds" or not walks.is_plain:
            return walks, "sparse"
        with self.progress.task("Walking in GDS"):
            return gds.walk(self.database, walks), "gds"

    def _is_new(self) -> bool:
        return self.local is not None and self.local.is_new()

    def _connect(self, instead_of: Database | None = None) -> Database:
        with self._connecting:
            address = self.address or (self.local or LocalServer()).start(self.progress)
            if self._database is None or self._database is instead_of or self._database.address != address:
                if self._database:
                    self._database.close()
                    self._database = None
                self._database = Database(address)
            return self._database

    def _stored_wordnet(self, database: Database, name: str) -> Wordnet:
        """Return a wordnet from a graph that is being migrated, which `wordnet` would wait for."""
        for record in stored_wordnet.records(database):
            if record.name == name:
                return self._open_wordnet(database, record)
        raise InputError(f"There is no wordnet {name!r}.")

    def _open_wordnet(self, database: Database, record: WordnetRecord) -> Wordnet:
        memo = DiskMemo(record.fingerprint, self.progress)
        doing = f"Reading {record.title} from the graph"
        wordnet = memo.get("wordnet", Wordnet, lambda: stored_wordnet.read(database, record), doing)
        return replace(wordnet, record=record, memo=memo, synset_of_key=None if record.key else _princeton_key)

    def _open_space(self, record: SpaceRecord) -> Space:
        def fetch(words: list[str] | None) -> dict[str, Floats]:
            found = spaces.read_reserve(self.database, record, words)
            rest = [word for word in words or [] if word not in found]
            if rest and origin.can_embed():
                found |= origin.embed(rest, self.wordnet(record.wordnet), self.progress)
            return found

        memo, origin = DiskMemo(record.fingerprint, self.progress), origin_of(record)
        doing = f"Reading {record.name} from the graph"
        space = memo.get("space", Space, lambda: spaces.read_space(self.database, record), doing)
        guests = Guests(fetch, embeds=origin.can_embed(), cache_key=record.key)
        return replace(space, record=record, one_tag_each=origin.ONE_TAG_EACH, guests=guests, memo=memo)


def _princeton_key(key: str) -> str | None:
    from lexfield.loaders.wordnets.princeton import synset_of_key

    return synset_of_key(key, Progress())
