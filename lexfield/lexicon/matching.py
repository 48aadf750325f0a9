"""Seeds: typed words with a lemma in the wordnet as well as a vector in the space, or the reason that they lack one."""

from dataclasses import replace

from lexfield import notes
from lexfield.errors import InputError, MissingWords, offer, some
from lexfield.lexicon import terms
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed, candidate_lemmas, choose_lemmas, parse_seed
from lexfield.notes import Term, note, quietly
from lexfield.options.common import check_seed_count
from lexfield.words import CONTENT_POS, Token

MOST_EXPLAINED = 5


def resolve(
    pairing: Pairing,
    given: list[str],
    skip_missing: bool,
    *,
    case: str = "auto",
    function_words: bool = False,
) -> list[Seed]:
    """Return distinct seeds, each with its lemma and its word, and tell of whatever was not taken as it was typed.

    `function_words` is for audits, which take pronouns as they are, and an inflection's own vector where there is one.
    """
    space, title = pairing.space.name, pairing.wordnet.record.short_title
    given = terms.expand(given, pairing.space.texts)
    check_seed_count(len(set(given)))
    if not given:
        raise InputError(f"No word of {space!r} matches the seeds' patterns.")
    seeds = _seeds(pairing, given, function_words, case)
    missing = [seed for seed in seeds if _is_missing(pairing, seed, function_words)]
    if missing and not skip_missing:
        causes = " ".join(_cause(pairing, seed) for seed in missing[:MOST_EXPLAINED])
        more = f" Also missing: {some(s.given for s in missing[MOST_EXPLAINED:])}." if missing[MOST_EXPLAINED:] else ""
        raise MissingWords(
            f"{causes}{more} Use --skip-missing to go on; a seed then walks in whichever graph has it.",
            {seed.given: _meant(pairing, seed) for seed in missing[:MOST_EXPLAINED]},
        )
    expected = pairing.wordnet.language.function_words if function_words else frozenset()
    for outcome, found in {
        "Left out, since neither graph has them": (False, False),
        f"Only in {title}'s walk, since {space} has no vector": (True, False),
        f"Only in {space}'s walk, since {title} has no lemma": (False, True),
    }.items():
        names = [
            s.given for s in seeds if (bool(s.lemma), bool(s.word)) == found and not (s.word and s.text in expected)
        ]
        if names:
            note(f"{outcome}: {some(names, 20)}.")
    if not any(seed.word for seed in seeds):
        raise InputError(f"None of the seeds has a vector in {space!r}. {_cause(pairing, seeds[0])}")
    report(seeds)
    return [seed for seed in seeds if seed.lemma or seed.word]


def report(seeds: list[Seed]) -> None:
    """Tell the running command how these seeds were read. `resolve` does so itself."""
    notes.report(term for seed in seeds for term in seed.read_as)


def match(pairing: Pairing, given: list[str], *, own_vectors: bool = False, case: str = "lower") -> list[Seed]:
    """Return distinct seeds with whatever each graph has for them, which may be nothing. The user is told nothing."""
    with quietly():
        return _seeds(pairing, given, own_vectors, case)


def _seeds(pairing: Pairing, given: list[str], own_vectors: bool, case: str) -> list[Seed]:
    wordnet, space = pairing.wordnet, pairing.space
    parsed = [parse_seed(word, wordnet) for word in given]
    names = terms.read_as_names(pairing, given, case) | {word for word in given if terms.is_set_apart(pairing, word)}
    typed_tokens = [token for token, _ in parsed]
    candidates = [
        _candidates(pairing, token, typed not in names and _is_only_a_plural(pairing, token, typed_tokens))
        for typed, token in zip(given, typed_tokens, strict=True)
    ]
    lemmas = choose_lemmas(candidates, wordnet)
    tokens = [_in_space(pairing, token, lemma, own_vectors) for (token, _), lemma in zip(parsed, lemmas, strict=True)]
    found = terms.locate(pairing, given, tokens, case)
    seeds: dict[str, Seed] = {}
    for (token, senses), lemma, term in zip(parsed, lemmas, found, strict=True):
        guest = term.word is not None and term.word not in space.index
        key = f"{lemma or token.id} {term.word if own_vectors else ''}"
        seed = seeds.setdefault(key, Seed(term.typed, token.text, lemma, term.word, guest, tagged=bool(token.pos)))
        read_as = seed.read_as + _read_as(pairing, token, lemma, replace(term, word=seed.word))
        seeds[key] = replace(seed, senses=tuple(dict.fromkeys(seed.senses + senses)), read_as=read_as)
    return list(seeds.values())


def _is_only_a_plural(pairing: Pairing, token: Token, company: list[Token]) -> bool:
    """Return whether a seed stands for its singular, even if the wordnet lists it, as it does Sir Joseph Banks.

    A tag pins the listed word. A few plurals, such as arms and glasses, are also common nouns with vectors of their
    own. Those stand for themselves, unless the other seeds are nearer to the singular.
    """
    wordnet, space = pairing.wordnet, pairing.space
    base = None if token.pos or not wordnet.parts_of_speech(token.text) else wordnet.singular(token.text)
    if base is None:
        return False
    own, of_base = space.rows_of(token), space.rows_of(Token(base))
    if not own or not terms.is_also_a_noun(wordnet, token, base):
        return True
    others = [row for other in company if other != token for row in space.rows_of(wordnet.forms(other)[-1])]
    centre = space.vectors[others].sum(axis=0)
    return bool(of_base and space.vectors[of_base[0]] @ centre > space.vectors[own[0]] @ centre)


def _candidates(pairing: Pairing, token: Token, is_plural: bool) -> list[str]:
    """Return the lemmas that a typed word may mean: its own, or else those that it is an inflection of."""
    wordnet, space = pairing.wordnet, pairing.space
    if not wordnet.parts_of_speech(token.text):
        token = wordnet.as_listed(terms.without_hyphen(wordnet, token))
    if wordnet.parts_of_speech(token.text) and not is_plural:
        lemmas = candidate_lemmas(token, wordnet)
    else:
        bases = sorted(wordnet.bases(token.text), key=lambda lemma: -wordnet.counts[lemma])
        of_base = candidate_lemmas(wordnet.forms(token)[-1], wordnet)
        # Leaves is more often a form of the verb leave, but among nouns it is the plural of leaf.
        nouns = [base.id for base in map(wordnet.lemma, bases) if base.pos == "n" and token.pos in ("", "n")]
        others = [lemma for lemma in of_base if wordnet.lemma_index[lemma] in bases and Token.of(lemma).pos != "n"]
        lemmas = of_base and (nouns[:1] + others or of_base)
    if not space.tagged or space.one_tag_each:
        return lemmas
    # A tagged space may have a word under only some of its parts of speech.
    return (
        [lemma for lemma in lemmas if lemma in space.index] or sorted(space.having(lemmas), key=lemmas.index) or lemmas
    )


def _in_space(pairing: Pairing, token: Token, lemma: str | None, own_vectors: bool) -> Token:
    """Return the word to look for in the space. An inflection is its base form if the vocabulary has only that."""
    if lemma is None:
        return token
    base = Token.of(lemma)
    own = Token(token.text, base.pos)
    return base if not own_vectors and not pairing.space.rows_of(own) and pairing.space.rows_of(base) else own


def _read_as(pairing: Pairing, token: Token, lemma: str | None, term: Term) -> tuple[Term, ...]:
    """Return what a seed was taken for in each graph, where that is not what was typed."""
    in_space = term.word and terms.text_of(pairing, term.word).lower()
    in_wordnet = lemma and Token.of(lemma).text
    if in_space == in_wordnet != token.text:
        return (Term(term.typed, in_space, terms.BASE_FORM),)
    taken = {pairing.space.name: in_space, pairing.wordnet.record.short_title: in_wordnet}
    others = [
        Term(term.typed, text, f"{terms.BASE_FORM} in {graph}")
        for graph, text in taken.items()
        if text and text != token.text
    ]
    return tuple(others) or ((term,) if term.why else ())


def _is_missing(pairing: Pairing, seed: Seed, function_words: bool) -> bool:
    """A word that only the wordnet lacks is welcome, unless it looks like a slip or is a function word."""
    if seed.lemma or not seed.word:
        return not seed.word
    if seed.text in pairing.wordnet.language.function_words:
        return not function_words
    if pairing.wordnet.parts_of_speech(seed.text):
        return True
    if not seed.guest or function_words or seed.is_name or seed.tagged:
        return False
    # A model embeds any string, so there a phrase may be several seeds that lack their commas.
    return ("_" in seed.text and pairing.space.guests.embeds) or terms.is_slip(pairing, seed.text)


def _meant(pairing: Pairing, seed: Seed) -> list[str]:
    return terms.meant(pairing, parse_seed(seed.given, pairing.wordnet)[0])


def _cause(pairing: Pairing, seed: Seed) -> str:
    wordnet, title = pairing.wordnet, pairing.wordnet.record.short_title
    close = _meant(pairing, seed)
    if seed.lemma:
        return f"{seed.given!r} has no vector in the space {pairing.space.name!r}.{offer(close)}"
    token = parse_seed(seed.given, wordnet)[0]
    if seed.text in wordnet.language.function_words and not token.pos:
        tagged = [f"{seed.text}-{pos}" for pos in wordnet.parts_of_speech(seed.text) if pos in CONTENT_POS]
        hint = f" For the content word, write {' or '.join(tagged)}." if tagged and len(seed.text) > 2 else ""
        return f"{seed.given!r} is a function word, which is not in {title}.{hint}"
    could_insist = not token.pos and pairing.space.find([token])[0]
    insist = f" To use it as it stands, write {seed.text}-n." if could_insist else ""
    if not close and "_" in seed.text:
        several = "If those are several seeds, put commas between them."
        return f"{seed.given!r} is not in {title} as a phrase. {several}{insist}"
    return f"{seed.given!r} is not in {title}.{offer(close)}{insist}"
