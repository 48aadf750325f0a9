"""From what a user typed to lemmas and senses."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from lexfield.errors import InputError
from lexfield.lexicon.wordnet import Wordnet
from lexfield.notes import Term
from lexfield.words import CONTENT_POS, POS_NAMES, Token, normalise

VERB_DISCOUNT = 3
_SENSE = re.compile(r"(.+)\.([nvasr])\.(\d{1,3})")
_SENSE_KEY = re.compile(r"(.+)%[1-5]:\d\d:\d\d:.*:\d*")
_OFFSET = re.compile(r"(?P<before>[nvasr])?(?P<offset>\d{8})(?(before)|[-.]?(?P<after>[nvasr]))")


@dataclass(frozen=True)
class Sense:
    """One sense of a seed."""

    name: str
    """As it is typed to pin it, such as `court.n.04`."""
    synset: int
    synset_name: str
    gloss: str
    weight: float
    """Its share among the seed's chosen senses."""


@dataclass(frozen=True)
class Seed:
    """One seed, and what stands for it in each graph."""

    given: str
    text: str
    lemma: str | None
    word: str | None = None
    guest: bool = False
    """Whether its word is outside the space's vocabulary, and joins with out-edges only."""
    senses: tuple[str, ...] = ()
    """The names of the synsets that it is pinned to."""
    tagged: bool = False
    """Whether the user gave its part of speech."""
    chosen: tuple["Sense", ...] = ()
    """The senses that its links start from: those that are pinned, or else those that its company suggests."""
    read_as: tuple[Term, ...] = ()
    """What stands for it, where that is not what was typed."""
    in_capitals: bool = False
    """Whether only its uses in capitals are counted, as they are of WHO."""

    @property
    def pos(self) -> str:
        return Token.of(self.lemma).pos if self.lemma else ""

    @property
    def is_name(self) -> bool:
        """Whether it kept its capitals, and so has another vector than the lower-case word."""
        return self.word is not None and self.word != self.word.lower()

    @property
    def shown(self) -> str:
        if self.in_capitals:
            return self.text.upper()
        return self.word if self.word and self.is_name else self.text

    def record(self) -> dict[str, object]:
        names = {"given": self.given, "lemma": self.lemma, "word": self.word, "guest": self.guest}
        return names | {"senses": list(self.senses), "chosen_senses": [sense.synset_name for sense in self.chosen]}

    def describe(self) -> str:
        """Return the seed with the choices made for it, such as `judge (noun)` or `law (noun 1, 5)`."""
        facts = self._told_senses() or list(self.senses) or [POS_NAMES.get(self.pos, "not in the wordnet")]
        if self.guest or not self.word:
            facts.append("guest" if self.guest else "no vector")
        # The senses' numbers are the lemma's: bank's, where banks was typed.
        word = Token.of(self.lemma).text if self.lemma and not self.is_name else self.shown
        return f"{word} ({'; '.join(facts)})"

    def _told_senses(self) -> list[str]:
        if self.senses:
            return [f"{sense.name}: {sense.gloss}" for sense in self.chosen]
        numbers: dict[str, list[str]] = {}
        for sense in self.chosen:
            _, pos, number = sense.name.rsplit(".", 2)
            numbers.setdefault(POS_NAMES[pos], []).append(str(int(number)))
        return [f"{pos} {', '.join(listed)}" for pos, listed in numbers.items()]


def parse_seed(given: str, wordnet: Wordnet) -> tuple[Token, tuple[str, ...]]:
    """Return a seed's word, tagged if the user tagged it, and the synset if it names one."""
    text = normalise(given)
    if match := _SENSE_KEY.fullmatch(text):
        if wordnet.synset_of_key is None:
            raise InputError(
                f"{given!r} is a sense key of WordNet 3.0. In {wordnet.record.title}, pin a sense by number."
            )
        return _pinned(given, wordnet.synset_of_key(text), match[1], wordnet)
    if match := _OFFSET.fullmatch(text):
        return _pinned(
            given, f"{match['offset']}-{(match['before'] or match['after']).replace('s', 'a')}", None, wordnet
        )
    if match := _SENSE.fullmatch(text):
        token = Token(match[1], match[2].replace("s", "a"))
        if token.id not in wordnet.lemma_index:
            return token, ()
        names = sense_names(wordnet, wordnet.lemma_index[token.id])
        # NLTK numbers satellite adjectives among themselves.
        counted = [name for name in names if match[2] != "s" or ".s." in name]
        if not 0 < int(match[3]) <= len(counted):
            raise InputError(f"{given!r} is not a sense of {token.id}. {sense_list(wordnet, token.id)}")
        return token, (counted[int(match[3]) - 1],)
    return wordnet.token(given), ()


def _pinned(given: str, synset_id: str | None, text: str | None, wordnet: Wordnet) -> tuple[Token, tuple[str, ...]]:
    """Return a synset's name with one of its lemmas: this one, or else the one that it is named after."""
    synset = bisect_left(wordnet.synsets, synset_id or "")
    members = wordnet.members[[synset]].indices.tolist() if wordnet.synsets[synset : synset + 1] == [synset_id] else []
    if not members:
        raise InputError(f"{given!r} is no sense of a word in {wordnet.record.title}. Offsets differ between versions.")
    name, tokens = wordnet.names[synset], list(map(wordnet.lemma, members))
    return next((token for token in tokens if token.text == (text or name.rsplit(".", 2)[0])), tokens[0]), (name,)


def candidate_lemmas(token: Token, wordnet: Wordnet) -> list[str]:
    """Return the lemmas that a seed may mean. A bare function word means none: `he` is not helium."""
    if token.pos:
        return [token.id] if token.id in wordnet.lemma_index else []
    parts = [] if token.text in wordnet.language.function_words else wordnet.parts_of_speech(token.text)
    return [f"{token.text}-{pos}" for pos in [pos for pos in parts if pos in CONTENT_POS] or parts]


def choose_lemmas(candidates: list[list[str]], wordnet: Wordnet) -> list[str | None]:
    """Let the list vote on its part of speech, and give each seed the best-voted one that it has.

    A seed that is mostly an adjective stays one, since adjectives join lists of nouns.
    """
    shares = []
    for lemmas in candidates:
        uses = {lemma: wordnet.counts[wordnet.lemma_index[lemma.id]] + 1.0 for lemma in map(Token.of, lemmas)}
        uses = {lemma: count / VERB_DISCOUNT if lemma.pos == "v" else count for lemma, count in uses.items()}
        shares.append({lemma: float(count / sum(uses.values())) for lemma, count in uses.items()})
    votes: dict[str, float] = dict.fromkeys(POS_NAMES, 0.0)
    for distinct in {tuple(share.items()) for share in shares}:
        for lemma, share in distinct:
            votes[lemma.pos] += share
    chosen: list[str | None] = []
    for own in shares:
        adjectives = [lemma for lemma, share in own.items() if lemma.pos == "a" and share >= 2 / 3 - 1e-12]
        chosen.append(max(adjectives or own, key=lambda lemma: round(votes[lemma.pos], 9)).id if own else None)
    return chosen


def sense_rows(seed: Seed, wordnet: Wordnet) -> list[int]:
    """Return the rows of `wordnet.senses` that a seed stands for."""
    rows = wordnet.senses_of(wordnet.lemma_index[seed.lemma]) if seed.lemma else range(0)
    return [row for row in rows if not seed.senses or wordnet.names[wordnet.senses["synset"][row]] in seed.senses]


def sense_names(wordnet: Wordnet, lemma: int) -> list[str]:
    return [wordnet.names[wordnet.senses["synset"][row]] for row in wordnet.senses_of(lemma)]


def sense_name(lemma: Token, number: int) -> str:
    """Return a sense as it is typed to pin it."""
    return f"{lemma.text}.{lemma.pos}.{number:02d}"


def numbered_senses(wordnet: Wordnet, lemma: str) -> dict[str, str]:
    """Return a lemma's senses, as they are typed in a seed, with their definitions."""
    rows = wordnet.senses[wordnet.senses_of(wordnet.lemma_index[lemma])]
    return {sense_name(Token.of(lemma), number): wordnet.meaning(synset) for _, synset, number, _ in rows}


def senses_of_word(wordnet: Wordnet, word: str) -> dict[str, str]:
    """Do as `numbered_senses` does, for every part of speech that a typed word may be."""
    token = wordnet.token(word)
    lemmas = [Token(token.text, pos).id for pos in wordnet.parts_of_speech(token.text) if token.pos in ("", pos)]
    return {name: gloss for lemma in lemmas for name, gloss in numbered_senses(wordnet, lemma).items()}


def sense_list(wordnet: Wordnet, lemma: str) -> str:
    return "It has: " + "; ".join(f"{name} ({gloss[:60]})" for name, gloss in numbered_senses(wordnet, lemma).items())
