"""WordNet for a workflow: from the graph where it is loaded, and else from Princeton's files."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

from lexfield.analysis.baselines import shuffled
from lexfield.analysis.glosses import Mentions
from lexfield.analysis.walk import Walker
from lexfield.errors import InputError
from lexfield.lexicon import Lexicon
from lexfield.store import schema, wordnet
from lexfield.store.cache import cached, remember
from lexfield.workflows.session import Session


@dataclass(frozen=True, eq=False)
class OpenWordNet:
    """WordNet's arrays, and what is derived from them."""

    lexicon: Lexicon
    fingerprint: str

    @cached_property
    def walker(self) -> Walker:
        return cached(self.fingerprint, "walker", Walker, lambda: Walker.of(self.lexicon.graph()))

    @cached_property
    def mentions(self) -> Mentions:
        return cached(self.fingerprint, "mentions", Mentions, lambda: Mentions.of(self.lexicon))

    def shuffled_walker(self, seed: int, draw: int) -> Walker:
        def build() -> Walker:
            return Walker.of(shuffled(self.lexicon.graph(), [seed, draw]))

        return cached(self.fingerprint, f"shuffled-{seed}-{draw}", Walker, build)


def open_wordnet(session: Session) -> OpenWordNet:
    """Return the graph's WordNet. An empty local database gets it first; another server is never written to unasked."""
    fingerprint = stored_fingerprint(session)
    if not fingerprint:
        if not session.local:
            raise InputError(f"WordNet is not loaded at {session.database.address.uri}. Run `lexfield load` first.")
        with schema.writing(session.database, session.progress):
            fingerprint = store_wordnet(session)

    def read() -> Lexicon:
        with session.progress.task("Reading WordNet from the graph"):
            return wordnet.read(session.database, fingerprint)

    return session.held(fingerprint, lambda: OpenWordNet(cached(fingerprint, "lexicon", Lexicon, read), fingerprint))


def lexicon_for_loading(session: Session) -> Lexicon:
    """Return WordNet without writing it, so that a source can be refused while the database is still untouched."""
    return open_wordnet(session).lexicon if stored_fingerprint(session) else _from_files(session)[0]


def start_up(session: Session) -> None:
    """Read WordNet's files while a new local server starts, since it will need them."""
    if session.local and session.local.is_new():
        with ThreadPoolExecutor(1) as pool:
            started = pool.submit(session.local.start, session.progress)
            _from_files(session)
            started.result()


def store_wordnet(session: Session) -> str:
    """Write whatever the graph lacks of WordNet, and return its fingerprint. The caller holds the writers' lock."""
    state = schema.read_state(session.database)
    if state and state.wordnet:
        return state.wordnet
    lexicon, examples = _from_files(session)
    wordnet.write(session.database, lexicon, examples, state.batches if state else 0, session.progress)
    fingerprint = wordnet.fingerprint(lexicon)
    remember(fingerprint, "lexicon", lexicon)
    session.note(f"Loaded WordNet 3.0: {len(lexicon.synsets):,} synsets and {len(lexicon.lemmas):,} lemmas.")
    return fingerprint


def stored_fingerprint(session: Session) -> str | None:
    state = schema.read_state(session.database)
    return state.wordnet if state else None


def _from_files(session: Session) -> tuple[Lexicon, list[list[str]]]:
    from lexfield.loaders.wordnet import read_wordnet

    return session.held("WordNet's files", lambda: read_wordnet(session.progress))
