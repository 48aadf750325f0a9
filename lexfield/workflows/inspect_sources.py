"""Show how a dictionary, a wordnet or a vector file would be read. None of this needs a server."""

from collections import defaultdict
from pathlib import Path

from lexfield.errors import InputError
from lexfield.lexicon.dictionary import is_pattern
from lexfield.lexicon.language.language import language
from lexfield.loaders.lists.dictionaries import DictionaryFile
from lexfield.loaders.vectors.files import sample_vectors
from lexfield.loaders.wordnets.sample import sample_lexicon
from lexfield.options.inspecting import InspectOptions
from lexfield.results.inspection import Column, Inspection, LeftOut


def inspect_dictionary(options: InspectOptions) -> Inspection:
    path, notes = _path(options.dictionary, "--dictionary"), list[str]()
    file = DictionaryFile(path, options.column or options.name, options.encoding, notes.append, weights=True)
    reading = file.read(options.layout)
    dictionary = reading.dictionary
    entries = {entry for entries in dictionary.categories.values() for entry in entries}

    def first(entries: dict[str, float]) -> list[str]:
        shown = list(entries.items())[: options.show]
        return [f"{entry} ({weight:g})" if dictionary.weighted else entry for entry, weight in shown]

    counted = "as they are written" if dictionary.exact or dictionary.weighted else "with their inflections"
    return Inspection(
        path.name,
        reading.layout.name,
        reading.why,
        [
            f"{reading.layout.about}.",
            f"Categories: {len(dictionary.categories):,}. Entries: {len(entries):,}, of which "
            f"{sum(map(is_pattern, entries)):,} are patterns. `classes score` counts them {counted}.",
        ],
        words=len(entries),
        columns=[Column(name, len(entries), first(entries)) for name, entries in dictionary.categories.items()],
        left_out=[LeftOut(f"the column {heading}", 1) for heading in reading.unread],
        columns_title="Categories, their sizes and their first words",
        notes=notes,
    )


def inspect_lexicon(options: InspectOptions) -> Inspection:
    path = _path(options.lexicon, "--lexicon")
    draft, sampled = sample_lexicon(path, language(options.language) if options.language else None, options.encoding)
    words: dict[str, list[str]] = defaultdict(list)
    for sense in draft.senses:
        words[sense.concept].append(sense.spelling.replace("_", " "))
    related: dict[str, list[str]] = defaultdict(list)
    for source, kind, target in draft.distinct_relations():
        related[kind].append(" to ".join(words.get(end, [end])[0] for end in (source, target)))
    distinct = len({word.lower() for own in words.values() for word in own})
    defined = sum(bool(concept.gloss) for concept in draft.concepts.values())
    findings = [
        f"{'Its opening' if sampled else 'It'} has {distinct:,} {draft.language.name} words in {len(words):,} senses, "
        f"with {defined:,} definitions and {sum(map(len, related.values())):,} relations."
    ]
    if draft.translates:
        findings.append("A load also gives it WordNet 3.0's relations.")
    if sampled:
        findings.append("The file is large, so the rest was not read.")
    return Inspection(
        path.name,
        draft.form,
        "Its name or its first lines show this.",
        findings,
        words=distinct,
        columns=[Column(kind.lower(), len(pairs), pairs[: options.show]) for kind, pairs in related.items()],
        first=[
            {"words": ", ".join(own), "pos": draft.concepts[concept].pos, "definition": draft.concepts[concept].gloss}
            for concept, own in list(words.items())[: options.show]
        ],
        left_out=[LeftOut(what, times) for what, times in draft.left_out().items()],
        sampled=sampled,
        columns_title="Relations",
        first_title="The first senses",
        notes=draft.notes,
    )


def inspect_vectors(options: InspectOptions) -> Inspection:
    path = _path(options.vectors, "--vectors")
    code = language(options.language or "en").code
    sample = sample_vectors(path, words=options.words, member=options.member, encoding=options.encoding, language=code)
    findings = [f"Each vector has {sample.dimensions:,} dimensions."]
    if sample.is_whole:
        findings.append(f"It has {sample.tally.read:,} rows.")
    else:
        promised = f"It says that it has {sample.promised:,} rows" if sample.promised else "It is large"
        findings.append(f"{promised}. Only the first {sample.tally.read:,} were read.")
    return Inspection(
        path.name,
        sample.form,
        "Its first bytes show this.",
        findings,
        words=len(sample.tokens),
        first=[
            {"token": written, "word": token.text, "pos": token.pos or None}
            for written, token in sample.tokens[: options.show]
        ],
        left_out=[LeftOut(what, times) for what, times in (+sample.tally.skipped).items()],
        sampled=not sample.is_whole,
        first_title="The first words",
    )


def _path(source: object, flag: str) -> Path:
    if not isinstance(source, str | Path):
        raise InputError(f"Give {flag} a file to inspect.")
    return Path(source)
