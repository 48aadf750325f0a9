"""Every threshold behind a verdict, with what it means."""

import hashlib
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TypeVar

Value = TypeVar("Value")


def _rule(value: Value, meaning: str) -> Value:
    return field(default=value, metadata={"meaning": meaning})


@dataclass(frozen=True)
class Rules:
    """Results that were computed under other rules have another `digest`, and so are never mixed with these."""

    edition: int = _rule(4, "Raised when the code gives other verdicts from the same thresholds")

    sense_steps: int = _rule(3, "A sense is described by the words within this many steps of it")
    definition_share: float = _rule(0.5, "The words of its definition weigh this much beside those")
    lone_company: int = _rule(10, "A lone seed's senses are chosen by this many of its nearest words")
    sharpness: float = _rule(10, "How much a sense's fit to the other seeds counts against how common it is")
    full_fit: float = _rule(0.5, "A sense with this cosine to the other seeds fits fully, and is chosen")
    least_prior: float = _rule(0.025, "But not if it has less than this share of the seed's use")
    kept_within: float = _rule(0.25, "A sense is also chosen if it weighs this share of the best one")

    rare_sense: float = _rule(0.02, "A sense with less than this share of a word's use gives it no link")
    main_sense: float = _rule(0.3, "A word's commonest sense is a main sense, and so is any with this share")
    wide_class: int = _rule(40, "A class of people with this many kinds, such as woman, takes no word by a rare sense")
    part_steps: int = _rule(2, "Parts and wholes are followed this far, as from body by way of torso to shoulder")
    common_words: int = _rule(12_000, "So many of a wordnet's commonest words are the measure of the shares below")
    family: float = _rule(0.008, "Siblings share an ancestor with at most this share of those words under it")
    shared_family: float = _rule(0.015, "The same, where two seeds share the ancestor and it is no person")
    fewest_words: int = _rule(1500, "Those shares are of at least this many words")
    telling: float = _rule(4.5, "A word of a definition is telling if its inverse document frequency is over this")
    clear_name: float = _rule(0.5, "A word stands for a seed if this share of its use is in a chosen sense")
    likely_name: float = _rule(0.2, "The same for a sense's parent or derivative, in definitions of the seed's kind")

    near_share: float = _rule(0.01, "`near` senses are as close as this share of the common words' main senses")
    near_steps: int = _rule(5, "They are also at most this many steps from a chosen sense")
    too_wide: float = _rule(0.05, "Those steps never pass through a class with this share of the words, such as person")
    borderline_share: float = _rule(0.03, "Borderline words, or their synonyms, are in this closest share of words")
    other_kind: float = _rule(0.1, "In that ranking, the weight of a sense that is another kind of thing")
    person_cosine: float = _rule(0.04, "A person also needs this cosine between the gloss vectors, for either")
    least_lift: float = _rule(1, "Added to the walk's lift, so that definitions count where there are no relations")

    far: float = _rule(0.25, "Words beyond this share of the embedding's ranking count as unrelated")
    frequency_bands: int = _rule(5, "They are matched to the nearest words in this many bands of frequency")
    sense_bands: tuple[int, ...] = _rule((1, 2, 3, 5, 9), "And in bands that begin at these numbers of senses")

    level: float = _rule(0.05, "The significance level of the tests")
    stranger: float = _rule(0.2, "A seed is a stranger if over this share of random words are as close to the others")
    stands_out: float = _rule(5, "Or over the significance level, and this many times the share of any other seed")
    clear_field: float = _rule(0.002, "It is named if the others are a field at this significance level")
    meant: float = _rule(0.33, "The published walk misreads a seed if its chosen senses have under this share")
    longest_list: int = _rule(20, "That is checked in lists of up to this many seeds, where one seed can matter")

    opening: int = _rule(3, "Two words look alike if they begin with this many of the same letters, or with half")
    rhyme: float = _rule(0.75, "They also do if they end alike, and have this share of their letters in common")
    reference_words: int = _rule(20, "A look-alike is compared with this many other seeds and linked words")
    close: float = _rule(0.03, "It is only spelt alike unless it is in this share of the words closest to those")
    one_letter: float = _rule(0.85, "Words with this share of their letters in common are about one letter apart")
    very_close: float = _rule(0.004, "Such a word has to be in this share")

    first_neighbours: int = _rule(10, "The atlas looks for a word's look-alikes among this many of its nearest")
    mostly_alike: float = _rule(0.6, "The word is misplaced if this share of those are only spelt alike")
    unusual: float = _rule(0.01, "Or if, at this significance level, it has fewer links than the median word")
    closest: int = _rule(3, "Unless one of this many nearest words has a link")
    same_end: float = _rule(0.5, "The weight of a pair that begins or ends with the same two letters, in a model")
    pairs_each: int = _rule(5, "Each word keeps this many of its strongest associations")

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:12]

    def markdown(self) -> str:
        """Return the manual's table of thresholds."""
        rows = [
            f"| `{rule.name}` | {str(getattr(self, rule.name)).strip('()')} | {rule.metadata['meaning']} |"
            for rule in fields(self)
        ]
        return "\n".join(["| Rule | Value | Meaning |", "| --- | --- | --- |", *rows])


RULES = Rules()
