"""Why one word is in a field."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy import sparse

from lexfield import defaults
from lexfield.analysis.influence import SeedWalks
from lexfield.analysis.ranks import rank
from lexfield.arrays import Floats
from lexfield.columns import Column
from lexfield.errors import InputError, offer
from lexfield.features.field.field_tables import SEED, WORD_COLUMNS
from lexfield.lexicon import terms
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.fields.paths import PathStep, likeliest_path, node_name, relation_name
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.links.sentences import chain
from lexfield.lexicon.links.verdicts import Verdicts
from lexfield.lexicon.matching import resolve
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.library import Library
from lexfield.loaders.lists.word_lists import given_seeds
from lexfield.notes import note
from lexfield.options.field_options import ExplainOptions, FieldOptions
from lexfield.output.parts import ENGINE, LINE_COLUMNS, QUOTED, SEEDS, SPACE, SPREAD_COLUMNS, THRESHOLDS, Rows, Value
from lexfield.output.phrasing import seed_line, seed_names, space_methods, walk_methods
from lexfield.output.result import Result

if TYPE_CHECKING:
    from lexfield.corpus.concordance import Line
    from lexfield.corpus.reading import Evidence
    from lexfield.output.canvas import Plot

_TOLD = {
    "synonym": "shares a sense with a seed",
    "broader": "is broader than a seed",
    "narrower": "is a kind of a seed",
    "opposite": "is the opposite of a seed",
    "part": "is a part of a seed, or has one as a part",
    "similar": "is similar in meaning to a seed",
    "derived": "is derived from a seed, or a seed from it",
    "sibling": "belongs to the same small family as a seed",
    "defines": "is in a seed's definition",
    "defined_by": "is defined by a seed",
    "near": "is close to the seeds",
}
_AS_IN_A_FIELD = (
    *("word", "verdict", "link", "link_evidence", "link_source", "borderline", "borderline_evidence", "spelt_alike"),
    *("wordnet_rank", "embedding_rank", "wordnet_score", "embedding_score", "gloss", "other_sense"),
)
_SHARES = (
    SEED,
    Column("wordnet_share", "Its walk's part of the word's score in the wordnet"),
    Column("embedding_share", "The same in the space"),
)
_STEPS = (
    Column("source", "Where a step starts"),
    Column("relation", "What it follows"),
    Column("target", "Where it ends"),
    Column("probability", "That of the walk taking it"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(Result):
    """A word's link to the seeds, each seed's share of its scores, the likeliest paths to it, and lines."""

    PARTS = (
        SPACE,
        ENGINE,
        THRESHOLDS,
        SEEDS,
        *(Value(column.key, column.meaning) for column in WORD_COLUMNS if column.key in _AS_IN_A_FIELD),
        Value("unlisted", "Whether the wordnet lacks the word"),
        Value("vocabulary", "How many words are ranked"),
        Value("wordnet_path", "The likeliest path in the wordnet. A word with no link has none", columns=_STEPS),
        Value("embedding_path", "The same in the space", columns=_STEPS),
        Value("count", "Its uses in the corpus. This and the next four are empty for other spaces"),
        Value("spread", "How they are shared among documents", "corpus.spread", SPREAD_COLUMNS),
        Value("spread_near_seeds", "The same of those near a seed", "corpus.spread_near", SPREAD_COLUMNS),
        Value("lines", "Some of those, as text"),
        Value("cited_lines", "The same with their sources", "_cited", LINE_COLUMNS),
        Rows("shares", "Each seed's share of the word's score", _SHARES, screen=True),
        Rows("lines", "In the corpus", QUOTED, of="_quoted", json=False, screen=True),
        Rows(
            "paths",
            "The likeliest paths",
            (Column("graph", "`wordnet` or `embedding`"), *_STEPS),
            "Probability is that of the walk taking the step.",
            "_paths",
            json=False,
        ),
    )

    space: SpaceRecord
    wordnet: WordnetRecord
    seeds: list[Seed]
    word: str
    link: str | None
    link_evidence: str | None
    link_source: str | None
    borderline_evidence: str | None
    other_sense: str | None
    verdict: str
    vocabulary: int
    wordnet_rank: int | None
    embedding_rank: int
    wordnet_score: float
    embedding_score: float
    shares: pd.DataFrame
    wordnet_path: pd.DataFrame
    embedding_path: pd.DataFrame
    gloss: str | None
    count: int | None
    corpus: "Evidence | None"
    """How widely the word is spread, and its lines near a seed, where the corpus is at hand."""

    @property
    def borderline(self) -> bool:
        return self.verdict == "borderline"

    @property
    def spelt_alike(self) -> bool:
        return self.verdict == "spelt_alike"

    @property
    def unlisted(self) -> bool:
        """Whether the wordnet lacks the word."""
        return self.verdict == "unlisted"

    @property
    def lines(self) -> list[str]:
        return [line.text for line in self._cited]

    @property
    def title(self) -> str:
        return f"{self.word} in the field of {seed_names(self.seeds)}"

    def summary(self) -> list[str]:
        title, in_wordnet = self.wordnet.short_title, _told(self.wordnet_path, relations=True)
        lines = [
            f"{self.verdict_line} Evidence: {self.link_evidence}" if self.link else self.verdict_line,
            seed_line(self.seeds, "Senses"),
            self.rank_line,
            *([f"Likeliest path of the walk in {title}, through any sense: {in_wordnet}"] if self.link else []),
            f"Likeliest path in {self.space.name}: {_told(self.embedding_path, relations=False)}",
        ]
        return lines + ([self.corpus_line] if self.corpus_line else [])

    @property
    def rank_line(self) -> str:
        in_wordnet = f" and {self.wordnet_rank:,} in {self.wordnet.short_title}" if self.wordnet_rank else ""
        ranks = f"{self.embedding_rank:,} in {self.space.name}{in_wordnet}"
        return f"Of {self.vocabulary:,} words, {self.word} ranks {ranks}."

    @property
    def corpus_line(self) -> str | None:
        if self.corpus:
            near = f" Near a seed: {self.corpus.spread_near.describe()}." if self.corpus.lines else ""
            return f"In the corpus: {self.corpus.spread.describe()}.{near}"
        return None if self.count is None else f"It occurs {self.count:,} times in the corpus."

    @property
    def verdict_line(self) -> str:
        title = self.wordnet.short_title
        if self.link:
            return f"{title} explains it: {self.word} {_TOLD[self.link]} ({self.link})."
        if self.unlisted or not any(seed.lemma for seed in self.seeds):
            return (
                f"{title} lacks {self.word if self.unlisted else 'the seeds'}, so it cannot say whether there is a "
                "link."
            )
        chosen = "sense that was" if sum(len(seed.chosen) for seed in self.seeds) == 1 else "senses that were"
        sentences = [f"{title} has no link to {self.word} from the {chosen} chosen."]
        if self.borderline:
            sentences.append(f"It is borderline: {self.borderline_evidence}")
        if self.other_sense:
            sentences.append(f"It has one from {self.other_sense}; type that as the seed if you mean it.")
        elif self.spelt_alike:
            sentences.append("It is spelt like a seed, and has no other reason to be near.")
        return " ".join(sentences)

    @property
    def _paths(self) -> pd.DataFrame:
        paths = {"wordnet": self.wordnet_path, "embedding": self.embedding_path}
        return pd.concat(paths, names=["graph"]).reset_index(level=0)

    @property
    def _cited(self) -> "list[Line]":
        return self.corpus.lines if self.corpus else []

    @property
    def _quoted(self) -> pd.DataFrame | None:
        rows = [(line.document, line.marked) for line in self._cited]
        return pd.DataFrame(rows, columns=["document", "line"]) if rows else None

    def headline(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "link": self.link,
            "embedding_rank": self.embedding_rank,
            "wordnet_rank": self.wordnet_rank,
            "gloss": self.gloss,
        }

    def plots(self) -> "list[Plot]":
        from lexfield.output import charts

        shares = self.shares.set_index("seed").set_axis(
            [f"in {self.wordnet.short_title}", f"in {self.space.name}"], axis=1
        )
        caption = "The walk is a sum over its seeds, so each has an exact share of the word's score in each graph."
        return [
            charts.dots("shares", f"Which seeds bring in {self.word}", shares, ("Share of its score", "Seed"), caption)
        ]

    def methods(self) -> str:
        return (
            f"{walk_methods(self.seeds, self.wordnet)} "
            f"{space_methods(self.space)} A seed's share is its own walk's part of the word's score, and the "
            "likeliest path is the one with the greatest product of step probabilities."
        )


def _told(path: pd.DataFrame, *, relations: bool) -> str:
    if path.empty:
        return "there is none."
    if not relations:
        return " -> ".join([path["source"].iloc[0], *path["target"]])
    # Two synsets may be joined by several relations, and one will do.
    steps = zip((name.partition("/")[0] for name in path["relation"]), path["target"], strict=True)
    return chain(path["source"].iloc[0], steps) + "."


def explain(library: Library, options: ExplainOptions) -> Explanation:
    given = given_seeds(options)
    pairing = library.pairing(options.space, options.wordnet)
    walks = Walks(pairing, resolve(pairing, given, options.skip_missing, case=options.case))
    links = Links(pairing, walks.seeds)
    with ThreadPoolExecutor(1) as pool:
        linking = pool.submit(lambda: links.kinds)
        by_seed = walks.by_seed()
        linking.result()
    in_wordnet, in_space = by_seed[0].total(), by_seed[1].total()
    row = _row(walks, str(options.word), in_space)
    # A word that the wordnet lacks is given the rank that it would have.
    among = np.union1d(walks.rows, [row])
    place, is_listed = int(np.searchsorted(among, row)), bool(pairing.senses[row])
    shares = {"wordnet_share": _shares(by_seed[0], row), "embedding_share": _shares(by_seed[1], row)}
    trained = pairing.space.record.is_corpus
    verdicts = Verdicts(replace(walks, walked=(in_wordnet, in_space)), links, FieldOptions.top, defaults.RANDOM_SEED)
    return Explanation(
        space=pairing.space.record,
        wordnet=pairing.wordnet.record,
        seeds=links.seeds,
        word=pairing.space.ids[row],
        link=links.names[row],
        link_evidence=links.evidence(row),
        link_source=links.source(row),
        borderline_evidence=links.borderline_evidence(row),
        other_sense=links.other_senses.get(row),
        verdict=verdicts.of([row])[0],
        vocabulary=len(walks.rows),
        wordnet_rank=int(rank(in_wordnet[among])[place]) if walks.in_wordnet and is_listed else None,
        embedding_rank=int(rank(in_space[among])[place]),
        wordnet_score=float(in_wordnet[row]),
        embedding_score=float(in_space[row]),
        shares=pd.DataFrame({"seed": [seed.given for seed in walks.seeds]} | shares),
        wordnet_path=_wordnet_path(walks, row, is_linked=links.names[row] is not None),
        embedding_path=_embedding_path(walks, row),
        gloss=links.glosses([row]).get(row),
        count=int(pairing.space.counts[row]) if trained else None,
        corpus=_in_corpus(library, walks, row, options) if trained else None,
    )


def _row(walks: Walks, word: str, scores: Floats) -> int:
    """Return the row of a typed word. Of a word's tags, the nearest is meant."""
    rows = terms.rows(walks.pairing, word)
    if others := [row for row in rows if row not in walks.seed_rows]:
        return max(others, key=lambda row: scores[row])
    text = walks.pairing.wordnet.token(word).text
    if rows or any(seed.text == text for seed in walks.seeds):
        raise InputError(f"{word!r} is one of the seeds. Choose a word that the field ranks.")
    raise InputError(
        f"{word!r} is not among the words that {walks.pairing.space.name!r} ranks."
        f"{offer(terms.meant(walks.pairing, walks.pairing.wordnet.token(word)))} "
        "A space with a larger --size, or a --vocabulary, can include it."
    )


def _shares(walks: SeedWalks, row: int) -> list[float | None]:
    parts = walks.weights * walks.scores[:, row]
    return [float(part / parts.sum()) if parts.sum() else None for part in parts]


def _wordnet_path(walks: Walks, row: int, *, is_linked: bool) -> pd.DataFrame:
    """A word with no link has no path. Nearly any two words are joined by some chain of unrelated senses."""
    wordnet = walks.pairing.wordnet
    sources = [wordnet.lemma_index[seed.lemma] for seed in walks.seeds if seed.lemma]
    targets = wordnet.lemmas_of(walks.pairing.space.tokens[row])
    chances = walks.edits.applied(wordnet.steps) if walks.edits else wordnet.steps
    steps = likeliest_path(chances, sources, targets) if is_linked and sources and targets else []
    return _path_table(steps, lambda node: node_name(wordnet, node), lambda step: relation_name(wordnet, step))


def _embedding_path(walks: Walks, row: int) -> pd.DataFrame:
    space = walks.pairing.space
    guests = list(dict.fromkeys(seed.word for seed in walks.seeds if seed.guest and seed.word))
    names = space.ids + guests
    chances = sparse.vstack([space.steps, *map(space.start, guests)], format="csr")
    chances.resize((len(names), len(names)))
    steps = likeliest_path(chances, [names.index(seed.word) for seed in walks.seeds if seed.word], [row])
    return _path_table(steps, names.__getitem__, lambda step: "NEAR")


def _path_table(steps: list[PathStep], name: Callable[[int], str], relation: Callable[[PathStep], str]) -> pd.DataFrame:
    rows = [(name(step.source), relation(step), name(step.target), step.probability) for step in steps]
    return pd.DataFrame(rows, columns=["source", "relation", "target", "probability"])


def _in_corpus(library: Library, walks: Walks, row: int, options: ExplainOptions) -> "Evidence | None":
    from lexfield.corpus.reading import evidence
    from lexfield.loaders.corpora.corpus_source import NoText

    seeds = [seed.word or seed.text for seed in walks.seeds]
    try:
        found = evidence(library, walks.pairing, walks.pairing.space.ids[row], seeds, options.corpus)
    except NoText as gone:
        note(str(gone))
        return None
    if not found.lines:
        note("The word never occurs near a seed: they share contexts instead.")
    return found
