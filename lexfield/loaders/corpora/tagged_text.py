"""Running text in which the words carry their tags, as in dog_NOUN or dog/nn."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

from lexfield.errors import InputError
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.keys import Tagset
from lexfield.loaders.corpora.tags import glued, inline_tag, is_glued, split_tagged
from lexfield.loaders.corpora.tagsets import FAMILIES, NO_TAGS, Family, family_of, recognised_family
from lexfield.words import CONTENT_POS

_SAMPLE = 2_000
"""Runs of characters from the corpus's opening."""
_SAMPLE_OF_EACH = 100
Recogniser = Callable[[list[str], str], Family | None]


def inline_family(runs: list[str], document: str, tagset: Tagset) -> Family | None:
    """Return the family of the tags that these runs of a document carry, or None if they carry none."""
    if is_tagged(runs):
        return family_of([inline_tag(run)[1] for run in runs], tagset, f"The document {document}")
    return None


def with_tags_read(documents: Iterator[Document], recognise: Recogniser) -> Iterator[Document]:
    """Mark documents as tagged if the corpus's opening is, and refuse a mixture, whose words would never meet."""
    opening: list[Document] = []
    runs: list[str] = []
    while len(runs) < _SAMPLE and (document := next(documents, None)):
        opening.append(document)
        runs += _first_runs(document, _SAMPLE)
    family = recognise([run for run in runs if not is_glued(run)], opening[0].id) if opening else None
    tagged = family is not None or any(document.tagged for document in opening)
    for document in chain(opening, documents):
        _check_like_opening(document, tagged)
        if tagged and not document.tagged:
            document = _with_tags(document, family or FAMILIES["common"])
        yield document


def is_tagged(runs: list[str]) -> bool:
    return has_common_tags(runs) or _has_other_tags(runs)


def _check_like_opening(document: Document, tagged: bool) -> None:
    own = document.tagged
    if not own:
        sample = [] if document.cut else _first_runs(document, _SAMPLE_OF_EACH)
        # A short text shows too little, and is taken to be like the others.
        own = tagged if len(sample) < _SAMPLE_OF_EACH else is_tagged(sample)
    if own != tagged:
        state = "has no tags, though the corpus opens with them" if tagged else "is tagged, and the first are not"
        raise InputError(
            f"The document {document.id} {state}. Load tagged and untagged texts apart, or TEI with --word-at none."
        )


def _with_tags(document: Document, family: Family) -> Document:
    if family.name == "common":
        return replace(document, tagged=True)
    passages = (map(inline_tag, passage.split()) for passage in document.passages)
    if family == NO_TAGS:
        return replace(document, passages=[" ".join(word for word, _ in runs) for runs in passages])
    rewritten = [" ".join(glued(word, "", family.universal(tag)) for word, tag in runs) for runs in passages]
    return replace(document, passages=rewritten, tagged=True)


def _tags(runs: list[str]) -> list[str]:
    return [tag for _, tag in map(inline_tag, runs) if tag]


def has_common_tags(runs: list[str]) -> bool:
    """Return whether most of these runs end in a tag, and some of the tags are those of content words."""
    is_mostly_tagged = len(_tags(runs)) > len(runs) / 2
    return is_mostly_tagged and sum(split_tagged(run).pos in CONTENT_POS for run in runs) > len(runs) / 10


def _has_other_tags(runs: list[str]) -> bool:
    """Return whether nearly all of these runs end in a tag: one of a known family, or one of a few that recur."""
    tags = _tags(runs)
    return len(tags) > max(0.8 * len(runs), 3) and (bool(recognised_family(tags)) or len(set(tags)) < len(tags) / 2)


def _first_runs(document: Document, count: int) -> list[str]:
    runs: list[str] = []
    for passage in document.passages:
        runs += passage[: 40 * count].split()
        if len(runs) >= count:
            break
    return runs[:count]
