"""Families of part-of-speech tags. A corpus's family is recognised or named, and an unknown one is never half read."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from lexfield.errors import InputError, some
from lexfield.loaders.corpora.keys import Tagset
from lexfield.loaders.corpora.tags import part_of_speech
from lexfield.loaders.layouts.patterns import Pattern

_KNOWN_SHARE = 0.95
_UNIVERSAL = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ", "adverb": "ADV"}
_BY_LETTER = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
_COMMON_TAGS = r"""(?ix) (?:
    NOUN | PROPN | VERB | AUX | AD[JVP] | DET | PRON | [CS]?CONJ | NUM | PA?RT | INTJ | PUNCT | SYM | SPACE | X
    # Penn, with TreeTagger's changes, and Brown
    | C[CDS] | DT[ISX]? | EX | FW | IN | JJ[RST]? | LS | MD | N[NP]\w{0,3} | PDT | POS | PRP | PP\w{0,4} | RB[RST]? | RP
    | SENT | TO | UH | V[BDHVM]\w{0,3} | W(?:DT|P[OS]?|RB|QL) | HYPH | NFP | ADD | AFX | GW | AB[LNX] | AP | AT
    | BE\w{0,2} | DO[DZ]? | HV\w? | NRS? | OD | PN\w{0,3} | QLP? | RN
    # CLAWS
    | AJ[0CS] | AT[01] | AV[0PQ] | CJ[CST] | [CO]RD | DPS | DT[0Q] | EX0 | ITJ | PRF | PU[LNQR] | TO0 | UNC | XX0?
    | ZZ[012] | APPGE | BCL | CCB | CS[ANTW] | D[ABD][12RTQ]?V? | F[OU] | GE | I[FIOW] | JK | M[CF]\w? | ND1
    | R(?:A|EX|G\w{0,2}|L|PK|R\w{0,2}|T) | Y\w{0,4} | SUBST | ART | PREP | INTERJ | STOP
    # STTS
    | ADJ[AD] | APP(?:R|RART|O) | APZR | CARD | FM | KO(?:N|U[IS]|KOM) | NE | P(?:D|I|ID|POS|REL|W)(?:S|AT) | PR?O?W?AV
    | PTK\w+ | TRUNC | VA(?:FIN|IMP|INF|PP) | XY
    # TreeTagger's French, Italian and Spanish
    | N[OA]M | NC | N | VER | PRO | ABR | INT | PRE | CON | PON | V[A-Z]{1,3}(?:fin|inf|ger|adj) | C[MQ]\w{0,2} | CSUB\w
    | FS | DM | NEG | PAL | PDEL | QU | REL | SE | SEMICOLON | COLON | [nvar]
) \d{0,2} (?: [-_+:|@%$*/.] .* )?"""


@dataclass(frozen=True)
class Family:
    """Turns a corpus's tags into the Universal ones that matter here."""

    name: str
    known: str = ""
    """A pattern for every tag of the family."""
    classes: dict[str, str] = field(default_factory=dict)
    """A pattern for the start of each class's tags."""
    _seen: dict[str, str] = field(default_factory=dict, compare=False)

    def universal(self, tag: str) -> str:
        """Return NOUN, VERB, ADJ, ADV or X. The family `none` gives no tag at all."""
        if tag not in self._seen:
            self._seen[tag] = self._looked_up(tag)
        return self._seen[tag]

    def _looked_up(self, tag: str) -> str:
        if self.name == "none":
            return ""
        if self.name == "common":
            return _BY_LETTER.get(tag.lower() if len(tag) == 1 else part_of_speech(tag), "X")
        fitting = (name for name, text in self.classes.items() if Pattern(f"(?:{text}).*").fullmatch(tag))
        return _UNIVERSAL.get(next(fitting, ""), "X")


FAMILIES = {
    family.name: family
    for family in (
        Family(
            "multext",
            r"N[cpg][a-z0-9-]*|V[macob][a-z0-9-]*|[APDTRSCMQIYXH][a-z0-9-]*|Z\w*|SENT",
            {"noun": "N", "verb": "V[mb]", "adjective": "A", "adverb": "R"},
        ),
        Family(
            "eagles",
            r"(?i)N[CP][MFCN0][SPN0]\w*|V[MAS][ISMNGP]\w{4}|A[QOP][\w]{4,5}|R[GN]|[DP][A-Z][0-3]\w{3,5}|SP(\w{3})?"
            r"|C[CS]|F[a-z]{1,2}|[ZWI]\w?",
            {"noun": "[Nn]", "verb": "(?i:VM)", "adjective": "[Aa]", "adverb": "[Rr]"},
        ),
        Family(
            "prague",
            r"[NAPCVDRJTIZXBFSQ]\S{14,15}(?<=-.*)",
            {"noun": "N", "verb": "V", "adjective": "A", "adverb": "D"},
        ),
        # The loosest comes last, so that a stricter family wins a tie.
        Family("common", _COMMON_TAGS),
        Family("none"),
    )
}
NO_TAGS = FAMILIES["none"]


def named_family(tagset: Tagset) -> Family | None:
    if isinstance(tagset, dict):
        if others := tagset.keys() - _UNIVERSAL.keys():
            raise InputError(f"A layout's tagset has patterns for {some(_UNIVERSAL)}, and not for {some(others)}.")
        return Family("the layout's", classes=dict(sorted(tagset.items())))
    if tagset and tagset not in FAMILIES:
        raise InputError(f"--tagset must be one of {some(FAMILIES)}, not {tagset!r}.")
    return FAMILIES.get(tagset)


def recognised_family(tags: Iterable[str]) -> Family | None:
    """Return the family that has nearly all of these tags. Tags of punctuation are alike in all, and say nothing."""
    counts = Counter(tag for tag in tags if tag[:1].isalpha())
    known = {
        name: sum(times for tag, times in counts.most_common(500) if Pattern(family.known).fullmatch(tag))
        for name, family in FAMILIES.items()
        if family.known
    }
    name = max(known, key=known.__getitem__)
    return FAMILIES[name] if known[name] > _KNOWN_SHARE * sum(n for _, n in counts.most_common(500)) else None


def family_of(tags: list[str], tagset: Tagset, place: object) -> Family:
    """Return the family that the user named, or else that of these tags, or else ask."""
    if not any(tag[:1].isalpha() for tag in tags):
        return NO_TAGS
    if family := named_family(tagset) or recognised_family(tags):
        return family
    commonest = some((tag for tag, _ in Counter(tags).most_common(8)), 8)
    raise InputError(
        f"{place} has tags of no known family: {commonest}. Use --tagset none to read it without them, or say in a "
        "layout's tagset which are nouns, verbs, adjectives and adverbs."
    )
