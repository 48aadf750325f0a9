"""Read a corpus once, and turn it into numbered words and lemmas."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from lexfield.loaders.corpora.document import Description, Document
from lexfield.loaders.corpora.forms import Forms, Lemmatiser
from lexfield.loaders.corpora.names import Capitals
from lexfield.loaders.corpora.phrases import ListedPhrases
from lexfield.loaders.corpora.splitting import END, PAUSE, Splitter, pieces
from lexfield.loaders.corpora.spools import Spool
from lexfield.loaders.corpora.tags import split_tagged
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.words import normalise


@dataclass(frozen=True, eq=False)
class Reading:
    """A tokenised corpus, with its documents and with what was decided about its words."""

    text: Tokenised
    documents: list[Description]
    protected: list[str]
    """The words that would have been lemmatised, had they not been named."""
    acronyms: list[str]


def tokenise(
    documents: Iterable[Document],
    lemmatiser: Lemmatiser,
    phrases: Collection[str] = (),
    kept: Collection[str] = (),
    acronyms: Collection[str] | None = None,
) -> Reading:
    """Merge the listed phrases, and lemmatise every word but those phrases, the `kept` ones and the acronyms.

    The acronyms are found in the text, unless they are given.
    """
    documents, language, wordnet = iter(documents), lemmatiser.language, lemmatiser.wordnet
    first = next(documents, None)
    splitter = Splitter(language, bool(first and first.tagged))
    # A corpus may give lemmas and no parts of speech.
    opening = " ".join(first.passages[:20]).split(maxsplit=100)[:100] if first and first.tagged else []
    forms = Forms(splitter, lemmatiser, {*kept, *map(normalise, phrases)})
    listed = ListedPhrases(phrases, forms, "n" if any(split_tagged(run).pos for run in opening) else "")
    capitals = Capitals(forms)
    spools = runs_out, sequence_out, places_out, names_out = [Spool() for _ in range(4)]
    described: list[Description] = []
    passages = [0]

    def noted() -> Iterator[Document]:
        for document in chain([first] if first else [], documents):
            described.append(document.description)
            passages.append(passages[-1] + len(document.passages))
            yield document

    all_ends, uses = [np.array([-1])], np.zeros(0, dtype=np.int64)
    for block in pieces(noted(), language):
        runs = splitter.number_runs(block)
        places, words = splitter.words_in(runs)
        merged = listed.merged(words)
        is_token = merged != PAUSE
        tokens = merged[is_token]
        if wordnet:
            names_out.add(np.flatnonzero(capitals.count(words, places)[is_token]) + sequence_out.size)
        uses = np.pad(uses, (0, len(splitter.written) - len(uses))) + np.bincount(tokens, None, len(splitter.written))
        all_ends.append(np.flatnonzero(tokens == END) + sequence_out.size)
        sequence_out.add(np.where(np.r_[False, is_token][:-1], merged, -merged)[is_token])
        places_out.add(places[is_token] + runs_out.size)
        runs_out.add(runs)
    runs, sequence, places, name_uses = (spool.mapped() for spool in spools)
    ends, uses = np.concatenate(all_ends), np.pad(uses, (0, len(splitter.written) - len(uses)))
    uses[END] = 0
    if acronyms is None:
        acronyms = capitals.acronyms(uses, wordnet) if wordnet else []
    lemmas, lemma_of = forms.lemmas(set(acronyms))
    counts, lower_counts = (np.bincount(lemma_of, each).astype(np.int64) for each in (uses, uses * capitals.is_lower))
    text = Tokenised(
        texts=[lemma.text for lemma in lemmas],
        tags=[lemma.pos for lemma in lemmas],
        counts=counts,
        lower_counts=lower_counts,
        names=capitals.names(lemmas, lemma_of, wordnet) if wordnet else np.zeros(len(lemmas), dtype=bool),
        written=splitter.written,
        forms=forms.texts,
        lemma_of=lemma_of,
        sequence=sequence,
        ends=ends[1:],
        name_uses=name_uses.view(np.uint32)[: None if capitals.mark_names else 0],
        starts=ends[passages] + 1,
        cut=np.array([each.cut for each in described], dtype=bool),
        runs=runs,
        places=places.view(np.uint32),
        spellings=np.frombuffer(b"".join(splitter.spellings), dtype=np.uint8),
        spelling_starts=np.cumsum([0, *map(len, splitter.spellings)]),
        in_runs=np.array(splitter.in_runs, dtype=np.int32),
        run_starts=np.array(splitter.run_starts, dtype=np.int64),
        tagged=splitter.tagged,
    )
    return Reading(text, described, sorted(forms.protected), sorted(acronyms))
