"""The main job: seeds in, and out come the words that go with them, with the evidence for trusting that."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING

from lexfield.analysis.ranks import highest
from lexfield.errors import InputError
from lexfield.features.field.field_result import Field
from lexfield.lexicon.fields.agreement import Agreement
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.verdicts import Verdicts
from lexfield.lexicon.matching import resolve
from lexfield.lexicon.seeds import Seed
from lexfield.library import Library
from lexfield.loaders.lists.word_lists import given_seeds
from lexfield.notes import note
from lexfield.options.field_options import FieldOptions
from lexfield.output.tables import records
from lexfield.store import attachments, saved, schema

if TYPE_CHECKING:
    from lexfield.corpus.repeats import Repetition


def field(library: Library, options: FieldOptions) -> Field:
    walks = _walks(library, options)
    if options.save:
        _needs_saving(library, walks, options)
    top, ranked_top = min(options.top, len(walks.candidates)), min(options.top, len(walks.rows))
    if top < options.top:
        note(f"The space ranks only {top:,} words, so the top is all of them. Lower --top for a real comparison.")
    walks, engine = library.on_engine(walks, "gds" if options.engine == "auto" and options.save else options.engine)
    verdicts = Verdicts(walks, Links(walks.pairing, walks.seeds), top, options.random_seed)
    # The published measures need a walk in the wordnet, and in a glossary that goes nowhere.
    agreement = (
        Agreement(walks, ranked_top, options.show, options.adjust, options.nulls, options.random_seed)
        if walks.in_wordnet and len(walks.pairing.wordnet.relations)
        else None
    )
    with ThreadPoolExecutor(1) as pool:
        # Every view needs the walks and the links, and those are about a core's work each.
        walking = pool.submit(lambda: (walks.embedding, walks.wordnet))
        misread = _misread(verdicts, agreement) if agreement else []
        verdicts.links.kinds, walking.result()
    for seed in verdicts.astray:
        note(
            f"{seed.given!r} pulls away: in this space it is far from the other seeds, and the dictionary does not "
            "tie it to them. Check it, or drop it."
        )
    note(*(_misreading(walks, seed) for seed in misread if seed not in verdicts.astray))
    if walks.in_wordnet and (impossible := verdicts.links.impossible()):
        note(
            f"{walks.pairing.wordnet.record.title} cannot give these links, so their words may count as associated: "
            f"{', '.join(impossible)}."
        )
    repeats = _repeats(library, walks, top, options)
    result = Field(options, engine, verdicts, agreement, verdicts.astray + misread, repeats)
    if options.save:
        note(_save(library, result))
    return result


def would_replace(library: Library, options: FieldOptions) -> list[str]:
    """Return the name of the saved field that this one would replace with a different one, if there is one."""
    if not options.replace or not saved.named(library.database, saved.FIELD, str(options.save)):
        return []
    try:
        _needs_saving(library, _walks(library, options), replace(options, replace=False))
    except InputError:
        return [str(options.save)]
    return []


def _walks(library: Library, options: FieldOptions) -> Walks:
    given = given_seeds(options)
    pairing = library.pairing(options.space, options.wordnet)
    return Walks(pairing, resolve(pairing, given, options.skip_missing, case=options.case))


def _repeats(library: Library, walks: Walks, top: int, options: FieldOptions) -> "Repetition | None":
    space = walks.pairing.space
    if not options.repeat:
        return None
    if not space.record.is_corpus:
        raise InputError(f"--repeat needs a space that was trained here, and {space.name!r} has no texts.")
    # This brings in every reader of corpora, which other fields do without.
    from lexfield.corpus.repeats import repetition

    return repetition(library, walks, top, options)


def _misread(verdicts: Verdicts, agreement: Agreement) -> list[Seed]:
    """Return the seeds that the published walk takes mostly in senses that are not meant, and so away from the rest."""
    wordnet, seeds = verdicts.walks.pairing.wordnet, verdicts.links.seeds
    if not 2 < len(seeds) <= RULES.longest_list:
        return []

    def share_meant(seed: Seed) -> float:
        lemma = wordnet.lemma_index[str(seed.lemma)]
        return sum(float(wordnet.members[sense.synset, lemma]) for sense in seed.chosen)

    doubtful = [
        place for place, seed in enumerate(seeds) if seed.lemma and not seed.senses and share_meant(seed) < RULES.meant
    ]
    return [seeds[place] for place in doubtful if agreement.influence.unsupported[place]]


def _misreading(walks: Walks, seed: Seed) -> str:
    place = [own.given for own in walks.seeds].index(seed.given)
    towards = [walks.words[row] for row in highest(walks.wordnet_by_seed.scores[None, place, walks.rows], 4)[0]]
    meant = max(seed.chosen, key=lambda sense: sense.weight)
    return (
        f"{seed.given!r} pulls the published measures away, towards {', '.join(towards)}. The verdicts read it as "
        f"{meant.name} ({meant.gloss}); give that as the seed, and those measures will too."
    )


def _identity(walks: Walks, options: FieldOptions) -> dict[str, object]:
    settings = {name: getattr(options, name) for name in ("top", "show", "adjust", "nulls", "random_seed")}
    settings["senses"] = [seed.senses for seed in walks.seeds]
    if walks.pairing.wordnet.record.key:
        settings["wordnet"] = walks.pairing.wordnet.record.fingerprint
    seeds = [seed.lemma or seed.word for seed in walks.seeds]
    return {"seeds": seeds, "settings": json.dumps(settings), "space_key": walks.pairing.space.record.key}


def _needs_saving(library: Library, walks: Walks, options: FieldOptions) -> bool:
    """Return whether saving would change anything, and refuse it if that would lose what the user did not give up."""
    if (old := saved.named(library.database, saved.FIELD, str(options.save))) is None:
        return True
    is_same = _identity(walks, options).items() <= old.properties.items()
    if is_same and (old.properties.get("rules") == RULES.digest or not options.replace):
        return False
    attachments.check_replacing(library.database, old, replace=options.replace, agreed=options.yes)
    return True


def _save(library: Library, result: Field) -> str:
    """Save a field unless it is there already, and say what was done."""
    walks, options, database = result.walks, result.options, library.database
    space, ranks = walks.pairing.space, records(result.words[list(saved.RANK_PROPERTIES)])
    by_word = {word: [row] for word, row in zip(result.words["word"], ranks, strict=True)}
    properties = _identity(walks, options) | {"name": options.save, "overlap": result.metrics.overlap}
    properties |= {"space": space.name, "fingerprint": space.record.fingerprint}
    properties |= {"method": RULES.edition, "rules": RULES.digest}
    library.require_room(saved.BYTES_PER_EDGE * len(by_word), f"Saving the field {options.save!r}")
    with schema.writing(database, library.progress):
        if _needs_saving(library, walks, options):
            edges = [by_word.get(word, []) for word in space.ids]
            saved.write(database, saved.Saved(saved.FIELD, properties), [(space.record, edges)])
            return f"Saved in the graph as the field {options.save!r}."
    if (old := saved.named(database, saved.FIELD, str(options.save))) and old.properties.get("rules") != RULES.digest:
        return f"The field {options.save!r} stays as an earlier Lexfield saved it. --replace gives it today's verdicts."
    return f"The field {options.save!r} is already saved, and was left as it is."
