"""Turn a lexicon in WN-LMF, the Global WordNet Association's XML, into a draft."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from lexfield.errors import InputError, some
from lexfield.lexicon.language.language import Language, language
from lexfield.loaders.wordnets.draft import LONGEST_WORD, Concept, Draft, plain_spelling
from lexfield.loaders.wordnets.lmf_file import LmfFile, lmf_files
from lexfield.words import lower

_POS = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
_CLOSED_CLASSES = ("c", "p")
_OFFSET = re.compile(r"(?<!\d)(\d{8})-([nvasr])$")
_INTERLINGUAL_ORDER = "arvn"
"""The Interlingual Index numbers WordNet 3.0's synsets from i1: by part of speech in this order, then by offset."""


def read_lmf(path: Path, wanted: Language | None, princeton: Callable[[], Collection[str]]) -> Draft:
    """Read the one lexicon at a path, or its one in the wanted language. `princeton` gives WordNet 3.0's ids."""
    with lmf_files(path) as files:
        file, lexicon = _choose(path, files, wanted)
        draft = Draft(
            language=_language(file, lexicon),
            title=_line(f"{lexicon['label']} {lexicon['version']}"),
            licence=_line(lexicon["license"]),
            citation=_line(lexicon.get("citation", "")),
            form="WN-LMF",
        )
        ids = _add_concepts(draft, lexicon, file)
        _add_senses(draft, lexicon, ids, file)
    _add_relations(draft, lexicon, ids)
    if any(synset["ili"] or _OFFSET.search(synset["id"]) for synset in lexicon.get("synsets", [])):
        _link(draft, lexicon, ids, princeton())
    linked = any(concept.princeton for concept in draft.concepts.values())
    hypernyms = sum(found.kind == "HYPERNYM" for found in draft.relations)
    draft.translates = linked and (bool(lexicon.get("requires")) or hypernyms < len(draft.concepts) / 10)
    return draft


def _choose(path: Path, files: list[LmfFile], wanted: Language | None) -> tuple[LmfFile, Any]:
    chosen: list[tuple[LmfFile, Any]] = []
    held = []
    for file in files:
        for lexicon in file.lexicons():
            if "extends" in lexicon:
                raise InputError(
                    f"{file.name} only extends {lexicon['extends']['id']}, and Lexfield reads whole wordnets. "
                    "Merge the two into one file."
                )
            held.append(f"{lexicon['id']} ({lexicon['language']})")
            if wanted in (None, _language(file, lexicon)):
                chosen.append((file, lexicon))
    if not held:
        raise InputError(f"{path} has no <Lexicon>.")
    if wanted and not chosen:
        raise InputError(f"{path} has no wordnet in {wanted.name}. It has {some(held)}.")
    if len(chosen) > 1:
        raise InputError(f"{path} has several wordnets: {some(held)}. Give one's own file, or choose by --language.")
    return chosen[0]


def _language(file: LmfFile, lexicon: Any) -> Language:
    try:
        return language(lexicon["language"])
    except InputError as error:
        raise file.error_at(lexicon["id"], str(error)) from error


def _add_concepts(draft: Draft, lexicon: Any, file: LmfFile) -> dict[str, str | None]:
    """Return each synset's id in the draft, or None if it is left out."""
    pos_of_words = {
        sense["synset"]: entry["lemma"]["partOfSpeech"]
        for entry in lexicon.get("entries", [])
        if entry["lemma"]["partOfSpeech"] in _POS
        for sense in entry.get("senses", [])
    }
    ids: dict[str, str | None] = {}
    unknown = 0
    for synset in lexicon.get("synsets", []):
        given, marked = synset["id"], synset.get("partOfSpeech")
        known = _POS.get(marked) or _POS.get(pos_of_words.get(given, ""))
        pos = known or "n"
        own = f"{given.removesuffix('-s' if marked == 's' else '').removesuffix(f'-{pos}')}-{pos}"
        if given in ids or own in draft.concepts:
            raise file.error_at(given, f"a second synset has the id {given}.")
        if len(own) > LONGEST_WORD or not own.isprintable():
            raise file.error_at(given, "this synset's id is too long, or has control characters.")
        if marked in _CLOSED_CLASSES:
            ids[given] = None
            draft.skipped["synsets of conjunctions and adpositions"] += 1
            continue
        ids[given] = own
        unknown += not known
        draft.concepts[own] = Concept(
            pos=pos,
            gloss=_line("; ".join(definition["text"] for definition in synset.get("definitions", []))),
            lexname=_line(synset.get("lexfile") or (synset["meta"] or {}).get("subject", "")),
            examples=[_line(example["text"]) for example in synset.get("examples", [])],
        )
    if unknown:
        draft.notes.append(f"{unknown:,} of its {len(ids):,} synsets have no part of speech, and are filed as nouns.")
    return ids


def _add_senses(draft: Draft, lexicon: Any, ids: dict[str, str | None], file: LmfFile) -> None:
    senses = [
        (sense.get("n") or place, entry, sense)
        for entry in lexicon.get("entries", [])
        for place, sense in enumerate(entry.get("senses", []), 1)
    ]
    draft.numbers_senses = any(sense.get("n") for _, _, sense in senses)
    if draft.numbers_senses:
        senses.sort(key=lambda numbered: numbered[0])
    for _, entry, sense in senses:
        if sense["synset"] not in ids:
            raise file.error_at(sense["id"], f"this sense's synset, {sense['synset']}, is not in the file.")
        uses = sum(counted["value"] for counted in sense.get("counts", []))
        if not 0 <= uses < 2**31:
            raise file.error_at(sense["id"], f"this sense's count, {uses}, is out of range.")
        if concept := ids[sense["synset"]]:
            written = entry["lemma"]["writtenForm"]
            draft.add_sense(written, concept, uses)
            for form in filter(_is_inflection, entry.get("forms", [])):
                lemma = f"{lower(plain_spelling(written))}-{concept[-1]}"
                draft.forms.append((lower(plain_spelling(form["writtenForm"])), lemma))


def _is_inflection(form: Any) -> bool:
    """Arabic wordnets also list a word's root as a form, and many unrelated words share a root."""
    return not any("root" in (tag["text"].strip().lower(), tag["category"].lower()) for tag in form.get("tags", []))


def _add_relations(draft: Draft, lexicon: Any, ids: dict[str, str | None]) -> None:
    """Add the synsets' relations, and lift those between senses to their synsets."""
    senses = [sense for entry in lexicon.get("entries", []) for sense in entry.get("senses", [])]
    concepts = {sense["id"]: ids[sense["synset"]] for sense in senses} | ids
    for element in lexicon.get("synsets", []) + senses:
        for given in element.get("relations", []):
            source, name, target = concepts[element["id"]] or "", given["relType"], concepts.get(given["target"]) or ""
            is_verb_group = name == "similar" and source[-1:] == target[-1:] == "v"
            draft.add_relation(source, "verb group" if is_verb_group else name, target)


def _link(draft: Draft, lexicon: Any, ids: dict[str, str | None], princeton: Collection[str]) -> None:
    """Find each synset in WordNet 3.0: by its interlingual id, or else by an offset in its own id."""
    ordered = sorted(princeton, key=lambda synset: (_INTERLINGUAL_ORDER.index(synset[-1]), synset))
    by_ili = {f"i{number}": synset for number, synset in enumerate(ordered, 1)}
    links = {synset["id"]: by_ili[synset["ili"]] for synset in lexicon.get("synsets", []) if synset["ili"] in by_ili}
    if not links:
        offsets = {given: f"{match[1]}-{_POS[match[2]]}" for given in ids if (match := _OFFSET.search(given))}
        links = {given: synset for given, synset in offsets.items() if synset in princeton}
        # Offsets of another version of WordNet now and then equal one of 3.0's, by chance.
        if len(links) < 0.95 * len(offsets):
            return
    for given, synset in links.items():
        if own := ids[given]:
            draft.concepts[own].princeton = synset


def _line(text: str) -> str:
    return " ".join(text.split())
