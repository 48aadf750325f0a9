"""Remove spaces, series, wordnets and saved fields, and list what is there."""

import json

from lexfield import defaults
from lexfield.errors import InputError, did_you_mean, some
from lexfield.features.data.load_result import Dropped, Spaces
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.library import Library
from lexfield.notes import note
from lexfield.options.data_options import DropOptions, SpacesOptions
from lexfield.store import attachments, saved_fields, schema, spaces, staging, wordnet_staging


def list_spaces(library: Library, options: SpacesOptions) -> Spaces:
    return Spaces(library.spaces(), saved_fields.saved(library.database), library.wordnets(), options.wordnets)


def drop(library: Library, options: DropOptions) -> Dropped:
    database, kind, name = library.database, str(options.kind), str(options.name)
    if kind == "wordnet":
        return _drop_wordnet(library, name, options.yes)
    # A drop that was interrupted has hidden its spaces already, and running it again finishes it.
    hidden = [
        row["name"] for row in staging.unfinished(database) if name == row["series" if kind == "series" else "name"]
    ]
    if kind == "field" or not hidden:
        _check_exists(library, kind, name)
    with schema.writing(database, library.progress):
        saved = saved_fields.saved(database)
        if kind == "field":
            for row in (row for row in saved if row["name"] == name and not options.yes):
                _refuse("Dropping", name, attachments.on_field(database, library.space_record(row["space"]), name))
            saved_fields.delete(database, name)
            return Dropped([], [name])
        going = [r for r in spaces.records(database) if name == (r.series if kind == "series" else r.name)]
        check_losses(library, going, "Dropping", options.yes)
        staging.swap(database, going, None)
        staging.sweep(database, library.progress)
    keys = {record.key for record in going}
    return Dropped(
        [record.name for record in going] or hidden, [row["name"] for row in saved if row["space_key"] in keys]
    )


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
        wordnet_staging.swap(database, going, None, [], stale)
        wordnet_staging.sweep(database, library.progress)
    if left:
        note(f"Spaces that were loaded for it stay: {left}. They need --wordnet until one is loaded as {name!r} again.")
    return Dropped([], stale, [name])


def check_wordnet_losses(
    library: Library, going: WordnetRecord, doing: str, agreed: bool, *, successor: str = "", orphans: str = ""
) -> list[str]:
    """Return the saved fields that go with a wordnet, and refuse to lose anything unless the user has agreed.

    Fields stay if another wordnet, or the `successor`, has the same fingerprint.
    """
    staying = {successor, *(record.fingerprint for record in library.wordnets() if record.key != going.key)}
    stale = [
        row["name"]
        for row in saved_fields.saved(library.database)
        if json.loads(row["settings"]).get("wordnet") == going.fingerprint and going.fingerprint not in staying
    ]
    if not agreed:
        losses = [f"the saved field {name!r}" for name in stale] + attachments.on_wordnet(library.database, going)
        _refuse(doing, going.name, losses + ([f"the default wordnet of {orphans}"] if orphans else []))
    return stale


def check_losses(library: Library, going: list[SpaceRecord], doing: str, agreed: bool) -> None:
    """Refuse to lose saved fields, or anything that users added, unless they have agreed."""
    for record in [] if agreed else going:
        losses = [
            f"the saved field {row['name']!r}"
            for row in saved_fields.saved(library.database)
            if row["space_key"] == record.key
        ]
        _refuse(doing, record.name, losses + attachments.on_space(library.database, record))


def _refuse(doing: str, name: str, losses: list[str]) -> None:
    if losses:
        raise InputError(f"{doing} {name!r} would also delete {some(losses, 50)}. Add --yes to go ahead.")


def sweep(library: Library) -> None:
    """Clear away what interrupted commands left, if anything."""
    if staging.unfinished(library.database) or wordnet_staging.unfinished(library.database):
        with schema.writing(library.database, library.progress):
            staging.sweep(library.database, library.progress)
            wordnet_staging.sweep(library.database, library.progress)


def _check_exists(library: Library, kind: str, name: str) -> None:
    records = spaces.records(library.database)
    names = {
        "space": [record.name for record in records],
        "series": sorted({record.series for record in records if record.series}),
        "field": [row["name"] for row in saved_fields.saved(library.database)],
        "wordnet": [record.name for record in library.wordnets()],
    }
    if name not in names[kind]:
        other = [f" There is a {other} of that name." for other, listed in names.items() if name in listed]
        hint = "".join(other) or did_you_mean(name, names[kind])
        raise InputError(f"There is no {kind} {name!r}.{hint} `lexfield spaces` lists what there is.")
