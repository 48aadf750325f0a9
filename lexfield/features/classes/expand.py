"""Grow a list of words, or several, into a dictionary, with the user's yes and no."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield import published
from lexfield.arrays import Floats
from lexfield.columns import WORD
from lexfield.errors import InputError, MissingWords, offer, some, spelt_like
from lexfield.features.classes.candidate_pool import CandidateSource, open_source
from lexfield.features.classes.candidates import CANDIDATE_COLUMNS, CATEGORY, candidates_for
from lexfield.files import exporting
from lexfield.lexicon import terms
from lexfield.lexicon.dictionary import Dictionary
from lexfield.lexicon.language.word_forms import WordForms
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.library import Library
from lexfield.loaders.lists.dictionaries import read_dictionary
from lexfield.loaders.lists.exports import export_text
from lexfield.loaders.lists.reviews import offer_candidates, read_review, record_members
from lexfield.notes import note
from lexfield.options.list_options import ExpandOptions
from lexfield.output.parts import WORDNET, Rows, Value
from lexfield.output.phrasing import software
from lexfield.output.result import Result
from lexfield.output.tables import Table, records
from lexfield.output.wordnet_text import wordnet_methods
from lexfield.words import normalise, parse_token

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

MOST_DRAWN = 4


@dataclass(frozen=True)
class Category:
    members: list[str]
    non_members: list[str]


@dataclass(frozen=True, eq=False, repr=False)
class Expansion(Result):
    """`candidates` has the likeliest new members, best first. Where there are several categories, it says for which."""

    PARTS = (
        Value("vectors", "The name of the space, or of the file"),
        WORDNET,
        Value("model", "What ranked the candidates"),
        Value("cross_validation", "With `--model auto`, each model's score on the list"),
        Value("members", "Those that were given, and each yes"),
        Value("non_members", "Those that were given, and each no"),
        Value("categories", "Each category's `members` and `non_members`", "_named"),
        Rows("candidates", "Candidates", CANDIDATE_COLUMNS, "{0._caption}"),
        Rows("members", "Members", (WORD, CATEGORY), of="_member_table", json=False),
    )

    options: ExpandOptions
    vectors: str
    categories: dict[str, Category]
    model: str
    cross_validation: dict[str, float]
    candidates: pd.DataFrame
    points: pd.DataFrame
    wordnet: WordnetRecord | None
    files_written: list[str] = field(default_factory=list, kw_only=True)
    """Those of the notes that tell of a file. The page keeps its files itself, and leaves them out."""

    def tell_written(self, text: str) -> None:
        self.files_written.append(text)
        note(text)

    @property
    def members(self) -> list[str]:
        return list(dict.fromkeys(word for each in self.categories.values() for word in each.members))

    @property
    def non_members(self) -> list[str]:
        return sorted({word for each in self.categories.values() for word in each.non_members})

    @property
    def title(self) -> str:
        if self._several:
            return f"Words for {some(self._grown, 4)} in {self.vectors}"
        return f"Words like {some(self.members, 4)} in {self.vectors}"

    @property
    def lists(self) -> dict[str, list[str]]:
        """Each category's words in an export. With a review file, no candidate is among them without a yes."""
        return {
            name or each.members[0]: each.members
            + ([] if self.options.review else self._of(name, self.candidates)["word"].tolist())
            for name, each in self.categories.items()
        }

    @property
    def dictionary(self) -> list[str]:
        """The words that an export holds, in all of its categories."""
        return list(dict.fromkeys(word for words in self.lists.values() for word in words))

    def summary(self) -> list[str]:
        if self._several:
            lines = [f"{name}: {some(self.categories[name].members)}." for name in self._grown]
        else:
            lines = [f"Members: {some(self.members, 24)}."]
        lines += [f"Not members: {some(self.non_members, 24)}."] if self.non_members else []
        if self.model != "blend":
            chosen = ", which did best in cross-validation on your list" if self.cross_validation else ""
            return [*lines, f"Learnt against random words, with the model {self.model}{chosen}."]
        others = f", by {self.wordnet.short_title} and by how common they are" if self.wordnet else " alone"
        return [*lines, f"Candidates are ranked by their vectors{others}."]

    def screen(self) -> list[Table]:
        glosses = self.candidates["gloss"].map(lambda text: text if len(text) < 48 else text[:44] + "...", "ignore")
        return [self.brief("candidates", self.candidates.assign(gloss=glosses))]

    @property
    def _named(self) -> dict[str, Category]:
        return {name or each.members[0]: each for name, each in self.categories.items()}

    @property
    def _member_table(self) -> pd.DataFrame:
        pairs = [(word, name) for name, each in self.categories.items() for word in each.members]
        members = pd.DataFrame(pairs, columns=["word", "category"])
        return members if self._several else members[["word"]]

    def headline(self) -> dict[str, Any]:
        return {
            "model": self.model,
            "members": len(self.members),
            "first_candidates": self.candidates["word"][:5].tolist(),
        }

    def plots(self) -> "list[Plot]":
        from lexfield.output import scatter

        labels = ("From the average word towards the members' centroid", "The members' widest spread across that")
        caption = f"Members, candidates and non-members in {self.vectors}, on the plane that best shows the class."
        if not self._several:
            return [scatter.word_map("class", f"Words like {some(self.members, 4)}", self.points, labels, caption)]
        return [
            scatter.word_map(f"class-{number}", f"Words for {name}", self._of(name, self.points), labels, caption)
            for number, name in enumerate(self._grown[:MOST_DRAWN], 1)
        ]

    def methods(self) -> str:
        sizes = f"{len(self.members):,} members and {len(self.non_members):,} named non-members"
        if self.model == "blend":
            vectors = (
                f"Using {software()}, we ranked the words of {self.vectors} by ridge regression on centred unit "
                f"vectors, with {sizes} and the whole vocabulary as background."
            )
            if self.wordnet is None:
                return vectors
            return (
                f"{vectors} To its standardised score we added half of each of four others: a random walk in "
                f"{self.wordnet.title} from the members' senses, the classes shared with them there, the likeness of "
                f"definitions, and log frequency. {wordnet_methods(self.wordnet)}"
            ).rstrip()
        chosen = ", chosen by three-fold cross-validation," if self.cross_validation else ""
        return (
            f"Using {software()}, we trained the word-class model {self.model}{chosen} on unit vectors from "
            f"{self.vectors} (after {published.SASANO}), with {sizes}, and random words as further non-members. Two "
            "models were trained on separate random samples, and no word was scored by a model that had it as a "
            f"non-member (random seed {self.options.random_seed})."
        )

    @property
    def _several(self) -> bool:
        return len(self.categories) > 1

    @property
    def _grown(self) -> list[str]:
        return list(self.points["category"].unique()) if self._several else list(self.categories)

    def _of(self, category: str, table: pd.DataFrame) -> pd.DataFrame:
        return table[table["category"] == category] if self._several else table

    @property
    def _caption(self) -> str:
        score = "The score is in standard deviations above the average word."
        if self.wordnet is None:
            return score
        return f"{score} The link is the wordnet's, from a member, and the gloss is of the sense that fits the list."


MOST_GROWN = 200
MOST_SUGGESTED = 3


def expand(library: Library, options: ExpandOptions) -> Expansion:
    _check_outputs(options)
    given, growing = _given(options)
    several = len(given.categories) > 1
    if several and str(options.export).lower().endswith(".txt"):
        raise InputError("A .txt holds one list, and there are several categories. Export to .csv or .dic.")
    answers = _answers(options, given)
    rejected = {parse_token(word).text for word in options.not_}
    categories = {
        name: _category(list(entries), rejected if name in growing else set(), answers[name])
        for name, entries in given.categories.items()
    }
    source = open_source(library, options, [word for name in growing for word in categories[name].members])
    forms = WordForms(source.pool.pairing.wordnet) if source.pool.pairing else None
    if given.exact and forms:
        categories = {name: _without_inflections(category, forms) for name, category in categories.items()}
    found = {}
    with library.progress.task("Ranking candidates", len(growing)) as advance:
        for name in growing:
            known = _vectors(source, categories[name], answers[name], options)
            found[name] = candidates_for(source, *known, options)
            advance(1)
    first = found[growing[0]].growth
    result = Expansion(
        options,
        source.pool.name,
        categories,
        options.model if len(growing) > 1 else first.model,
        {} if len(growing) > 1 else first.cross_validation,
        _stacked({name: each.table for name, each in found.items()}, several),
        _stacked({name: each.points for name, each in found.items()}, several),
        source.pool.pairing.wordnet.record if source.pool.pairing else None,
    )
    if options.export:
        _export(Path(options.export), result, forms)
    if options.review:
        _offer(Path(options.review), result)
        if not several:
            _record(Path(options.review), list(given.categories[growing[0]]), result)
    return result


def _check_outputs(options: ExpandOptions) -> None:
    read = [*options.inputs().values(), *([Path(options.review)] if options.review else [])]
    if options.export and Path(options.export).resolve() in {path.resolve() for path in read}:
        raise InputError(f"--export would overwrite {options.export}, which this command reads. Choose another file.")


def _given(options: ExpandOptions) -> tuple[Dictionary, list[str]]:
    """Return the categories with their members, and the names of those to grow. A lone list may have no name yet."""
    typed = dict.fromkeys(options.members, 1.0)
    if options.members_file is None or (not isinstance(options.members_file, Path) and not len(options.members_file)):
        members = typed or dict.fromkeys(_members_in_review(options), 1.0)
        return Dictionary({options.name or "": members}), [options.name or ""]
    read = read_dictionary(options.members_file, options.column, options.encoding, layout=options.layout)
    if len(read.categories) == 1:
        own, entries = next(iter(read.categories.items()))
        name = options.name or (own if read.has_names else "")
        return Dictionary({name: typed | entries}, exact=read.exact), [name]
    if options.name is None:
        if typed:
            raise InputError(f"Say with --name which category {some(typed)} should join: {some(read.categories)}.")
        if len(read.categories) > MOST_GROWN:
            raise InputError(f"At most {MOST_GROWN} categories can be grown at once. Choose one with --name.")
        return read, [name for name, entries in read.categories.items() if entries]
    is_new = bool(typed) and normalise(options.name) not in map(normalise, read.categories)
    name = options.name if is_new else read.named(options.name)
    return Dictionary(read.categories | {name: typed | read.categories.get(name, {})}, exact=read.exact), [name]


def _members_in_review(options: ExpandOptions) -> list[str]:
    members = read_review(Path(options.review), options.encoding).members() if options.review else []
    if options.review and not members:
        note(
            f"{Path(options.review).name} does not say which members it was begun with, so the list holds only the "
            "words marked yes. Give those members once with this review file, and it will keep them."
        )
    return members


def _answers(options: ExpandOptions, given: Dictionary) -> dict[str, dict[str, bool]]:
    """Return each category's answers in the review file."""
    if not options.review:
        return {name: {} for name in given.categories}
    review = read_review(Path(options.review), options.encoding)
    if len(given.categories) == 1:
        return {name: review.answers() for name in given.categories}
    review.check_categories(list(given.categories))
    return {name: review.answers(name) for name in given.categories}


def _category(listed: list[str], rejected: set[str], answers: dict[str, bool]) -> Category:
    accepted = sorted(word for word, keep in answers.items() if keep)
    members = list(dict.fromkeys([*(parse_token(word).text for word in listed), *accepted]))
    rejected = rejected.union(word for word, keep in answers.items() if not keep)
    if both := [word for word in members if word in rejected]:
        raise InputError(f"{some(both)} cannot both belong and not belong. Check the words, --not and the review file.")
    return Category(members, sorted(rejected))


def _without_inflections(category: Category, forms: WordForms) -> Category:
    """Fold the forms that a .dic spells out into their words, so that none is learnt from several times."""
    members = set(category.members)
    bases = {word: forms.base(word, members) for word in category.members}
    kept = [word for word, base in bases.items() if not base or bases[base] or word not in forms(base)]
    return Category(kept, category.non_members)


def _vectors(
    source: CandidateSource, category: Category, answers: dict[str, bool], options: ExpandOptions
) -> tuple[dict[str, Floats], dict[str, Floats]]:
    """Return the vectors of the members and of the non-members. A pattern stands for the words that it matches."""
    pool = source.pool
    rejected = terms.expand(category.non_members, pool.index)
    matched = terms.expand(category.members, pool.index)
    members = [word for word in matched if word not in rejected]
    known = source.vectors.lookup(members + rejected)
    missing = [word for word in members + rejected if word not in known]
    if not options.skip_missing and (typed := [word for word in missing if word not in answers]):
        commonest = pool.pairing.known_words if pool.pairing else source.vectors.opening
        known_words = [word for word in [*commonest, *pool.index] if word in pool.index]
        meant = {word: spelt_like(word, known_words) for word in typed[:MOST_SUGGESTED]}
        raise MissingWords(
            f"{pool.name} has no vector for {some(map(repr, typed))}.{offer(meant[typed[0]])} "
            "Use --skip-missing to go on without.",
            meant,
        )
    if missing:
        note(f"Not learnt from, since they have no vector: {some(missing, 20)}.")
    inside, outside = ({word: known[word] for word in words if word in known} for words in (members, rejected))
    if not inside:
        raise InputError(f"{pool.name} needs a vector for at least one member: {some(category.members) or 'give one'}.")
    return inside, outside


def _stacked(tables: dict[str, pd.DataFrame], several: bool) -> pd.DataFrame:
    if not several:
        return next(iter(tables.values()))
    for name, table in tables.items():
        table.insert(1, "category", name)
    return pd.concat(tables.values(), ignore_index=True)


def _export(path: Path, result: Expansion, forms: WordForms | None) -> None:
    options, lists = result.options, result.lists
    dictionary = Dictionary({name: dict.fromkeys(words, 1.0) for name, words in lists.items()})
    which = "the members and each yes" if options.review else "the members and every candidate, unreviewed"
    if path.suffix.lower() == ".dic":
        dictionary = (dictionary.inflected(forms) if forms else dictionary).with_patterns_inherited()
        which += ", with their inflections" if forms else ". Without a wordnet, their inflections are not known"
    with exporting(path, replace=options.replace) as draft:
        draft.write_bytes(export_text(dictionary, path.suffix.lower()).encode())
    result.tell_written(f"Wrote {len(result.dictionary):,} words to {path}: {which}.")


def _offer(path: Path, result: Expansion) -> None:
    candidates = records(result.candidates.drop(columns="link_evidence"))
    count = offer_candidates(path, candidates, len(result.categories) > 1, result.options.encoding)
    result.tell_written(f"Wrote {count:,} candidates to {path}. Put yes or no under `keep`, and run this again.")


def _record(path: Path, members: list[str], result: Expansion) -> None:
    if members and (others := record_members(path, members, result.options.encoding)):
        note(
            f"{path.name} was begun for other members, and keeps them: {some(others)}. To take one off, empty its "
            "cell under `typed_member`."
        )
