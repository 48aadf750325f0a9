"""Remove spaces, series, wordnets, saved fields and findings, and list what is there."""

from contextlib import suppress

from lexfield import defaults
from lexfield.errors import InputError, did_you_mean, some
from lexfield.features.data.load_edges import link_series
from lexfield.features.data.load_result import Dropped, Spaces
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.library import Library
from lexfield.notes import note
from lexfield.options.data_options import DropOptions, SpacesOptions
from lexfield.store import atlas_edges, attachments, saved, schema, spaces, staging, wordnet_staging


def list_spaces(library: Library, options: SpacesOptions) -> Spaces:
    return Spaces(library.spaces(), saved.listed(library.database), library.wordnets(), options.wordnets)


def drop(library: Library, options: DropOptions) -> Dropped:
    database, kind, name = library.database, str(options.kind), str(options.name)
    if kind == "wordnet":
        return _drop_wordnet(library, name, options.yes)
    if kind in saved.KINDS:
        return _drop_saved(library, saved.KINDS[kind], name, options.yes)
    # A drop that was interrupted has hidden its spaces already, and running it again finishes it.
    hidden = [row for row in staging.unfinished(database) if name == row["series" if kind == "series" else "name"]]
    if not hidden:
        _check_exists(library, kind, name)
    with schema.writing(database, library.progress):
        going = [r for r in spaces.records(database) if name == (r.series if kind == "series" else r.name)]
        check_losses(library, going, "Dropping", options.yes)
        lost = _saved_on(library, going)
        staging.swap(database, going, None)
        for series in {record.series for record in going} | {row["series"] for row in hidden}:
            # The periods that are left may have no sure order, and that must not stop a drop.
            with suppress(InputError):
                link_series(library, series, options.yes)
        staging.sweep(database, library.progress)
    return Dropped([record.name for record in going] or [row["name"] for row in hidden], lost)


def _drop_saved(library: Library, kind: saved.Kind, name: str, agreed: bool) -> Dropped:
    database = library.database
    _check_exists(library, kind.name, name)
    with schema.writing(database, library.progress):
        if (old := saved.named(database, kind, name)) and not agreed:
            attachments.refuse(f"Dropping {name!r}", attachments.on_saved(database, old))
        with database.transaction() as transaction:
            saved.delete(transaction, kind, name)
    return Dropped([], [old] if old else [])


def _drop_wordnet(library: Library, name: str, agreed: bool) -> Dropped:
    database = library.database
    if name == defaults.WORDNET:
        raise InputError(f"{name} is WordNet 3.0, which is part of Lexfield and cannot be dropped.")
    if all(record.name != name for record in wordnet_staging.unfinished(database)):
        _check_exists(library, "wordnet", name)
    with schema.writing(database, library.progress):
        going = next((record for record in library.wordnets() if record.name == name), None)
        left = some(repr(record.name) for record in library.spaces() if going and record.wordnet == name)
        stale = check_wordnet_losses(library, going, "Dropping", agreed, orphans=left) if going else []
        if going:
            clear_verdicts(library, going)
        wordnet_staging.swap(database, going, None, [], stale)
        wordnet_staging.sweep(database, library.progress)
    if left:
        note(f"Spaces that were loaded for it stay: {left}. They need --wordnet until one is loaded as {name!r} again.")
    return Dropped([], stale, [name])


def check_wordnet_losses(
    library: Library, going: WordnetRecord, doing: str, agreed: bool, *, successor: str = "", orphans: str = ""
) -> list[saved.Saved]:
    """Return the fields and findings that go with a wordnet, and refuse to lose anything unless the user has agreed."""
    is_last = _is_last_copy(library, going, successor)
    stale = [each for each in saved.listed(library.database) if each.wordnet == going.fingerprint and is_last]
    if not agreed:
        losses = [each.told for each in stale] + attachments.on_wordnet(library.database, going)
        losses += [f"the default wordnet of {orphans}"] if orphans else []
        attachments.refuse(f"{doing} {going.name!r}", losses)
    return stale


def clear_verdicts(library: Library, going: WordnetRecord, successor: str = "") -> None:
    """Take a wordnet's verdicts off the edges of every space. Those that name none are taken to be their space's."""
    if not _is_last_copy(library, going, successor):
        return
    for record in (record for record in library.spaces() if "verdict" in record.annotations):
        recorded = record.verdict_fingerprint
        if recorded == going.fingerprint or (recorded is None and record.wordnet == going.name):
            atlas_edges.clear_verdicts(library.database, record)
            note(f"The verdicts on the edges of {record.name!r} went with the wordnet. `atlas --save` writes new ones.")


def _is_last_copy(library: Library, going: WordnetRecord, successor: str) -> bool:
    """Return whether no other wordnet has this one's fingerprint, nor the one that is to take its place."""
    others = (record.fingerprint for record in library.wordnets() if record.key != going.key)
    return going.fingerprint not in (successor, *others)


def check_losses(library: Library, going: list[SpaceRecord], doing: str, agreed: bool) -> None:
    """Refuse to lose saved fields and findings, or anything that users added, unless they have agreed."""
    for record in [] if agreed else going:
        losses = [each.told for each in _saved_on(library, [record])] + attachments.on_space(library.database, record)
        attachments.refuse(f"{doing} {record.name!r}", losses)


def _saved_on(library: Library, records: list[SpaceRecord]) -> list[saved.Saved]:
    keys = {record.key for record in records}
    return [each for each in saved.listed(library.database) if keys.intersection(each.space_keys)]


def sweep(library: Library) -> None:
    """Clear away what interrupted commands left, if anything."""
    has_part = any(None in record.edges.values() for record in library.spaces())
    if has_part or staging.unfinished(library.database) or wordnet_staging.unfinished(library.database):
        with schema.writing(library.database, library.progress):
            staging.sweep(library.database, library.progress)
            wordnet_staging.sweep(library.database, library.progress)


def _check_exists(library: Library, kind: str, name: str) -> None:
    records, listed = spaces.records(library.database), saved.listed(library.database)
    names = {
        "space": [record.name for record in records],
        "series": sorted({record.series for record in records if record.series}),
        **{own: [each.name for each in listed if each.kind.name == own] for own in saved.KINDS},
        "wordnet": [record.name for record in library.wordnets()],
    }
    if name not in names[kind]:
        other = [f" There is a {other} of that name." for other, taken in names.items() if name in taken]
        hint = "".join(other) or did_you_mean(name, names[kind])
        raise InputError(f"There is no {kind} {name!r}.{hint} `lexfield spaces` lists what there is.")
