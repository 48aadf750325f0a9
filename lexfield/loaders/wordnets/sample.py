"""Read enough of a wordnet's file to show how it would be read, in about a second."""

import re
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

from lexfield.errors import InputError
from lexfield.lexicon.language.language import Language
from lexfield.loaders.binary_tables import is_binary_table
from lexfield.loaders.text import format_suffix, open_packed
from lexfield.loaders.wordnets.draft import Draft
from lexfield.loaders.wordnets.lmf_archives import xml_files
from lexfield.loaders.wordnets.princeton import sense_counts
from lexfield.loaders.wordnets.wordnet_formats import LexiconFormat, format_of, read_draft
from lexfield.progress import Progress

SAMPLE_BYTES = 2_000_000
_SENSE = re.compile(rb"""<Sense\b[^>]*\bsynset=["']([^"']+)["']""")


def sample_lexicon(path: Path, language: Language | None, encoding: str | None) -> tuple[Draft, bool]:
    """Return the draft of a file or of its opening, and whether the rest was left unread."""
    synsets = cache(lambda: sense_counts(Progress()))
    opening = _opening(path, encoding)
    if opening is None:
        return read_draft(path, language, encoding, synsets), False
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / f"opening{'.xml' if format_of(path) is LexiconFormat.LMF else format_suffix(path)}"
        copy.write_bytes(opening)
        try:
            draft = read_draft(copy, language, encoding, synsets)
        except InputError:
            # The cut may be the cause. If it is not, the whole file is refused too, under its own name.
            return read_draft(path, language, encoding, synsets), False
    draft.skipped.pop("relations whose target is missing", None)
    return replace(draft, notes=[note.replace(copy.name, path.name) for note in draft.notes]), True


def _opening(path: Path, encoding: str | None) -> bytes | None:
    """Return a large file's opening, cut where it is whole in itself. None means that all of it is to be read."""
    form = format_of(path)
    if form is LexiconFormat.LMF:
        return _lmf_opening(path)
    # RDF may describe a concept anywhere in the file.
    if form is LexiconFormat.SKOS or is_binary_table(path) or "16" in (encoding or ""):
        return None
    with open_packed(path) as file:
        text = file.read(SAMPLE_BYTES)
    return text.rpartition(b"\n[" if form is LexiconFormat.OBO else b"\n")[0] if len(text) == SAMPLE_BYTES else None


def _lmf_opening(path: Path) -> bytes | None:
    """WN-LMF lists all its words before its synsets, so the first words' synsets are picked out of the rest."""
    for _, stream in xml_files(path):
        start = stream.read(SAMPLE_BYTES)
        entries, end, _ = start[: SAMPLE_BYTES // 4].rpartition(b"</LexicalEntry>")
        if len(start) < SAMPLE_BYTES or not end:
            return None
        wanted = set(_SENSE.findall(entries))
        synsets = [entries, end]
        rest = start
        while block := stream.read(8 * SAMPLE_BYTES):
            whole, _, rest = (rest + block).rpartition(b"<Synset ")
            synsets += _synsets_among(whole, wanted)
            rest = b"<Synset " + rest if whole else b""
        synsets += _synsets_among(rest.partition(b"<SyntacticBehaviour")[0].partition(b"</Lexicon>")[0], wanted)
        return b"".join([*synsets, b"</Lexicon></LexicalResource>"])
    return None


def _synsets_among(text: bytes, wanted: set[bytes]) -> list[bytes]:
    elements = text.split(b"<Synset ")[1:]
    return [b"<Synset " + each for each in elements if each.partition(b'id="')[2].partition(b'"')[0] in wanted]
