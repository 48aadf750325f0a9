"""The errors that a user can mend. Each message names the cause and the way out."""

from collections.abc import Iterable
from contextvars import ContextVar
from typing import ClassVar

MOST_OFFERED = 3
MOST_EDITS = 3
LETTERS_PER_EDIT = 3
SHORTENED: ContextVar[dict[str, list[str]]] = ContextVar("shortened")
"""A caller that can show whole lists sets this, and `some` puts there what each of its texts left out."""


class LexfieldError(Exception):
    """Base of every error that Lexfield raises on purpose."""

    code: ClassVar[str] = "error"
    """What kind of error it is, for a program to act on."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message
        """The message with options as the shell names them. `options.wording` puts it in other words."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the message alone: the fault is in the input, and not in Lexfield's frames."""
        return [f"{type(self).__name__}: {self}"]


class InputError(LexfieldError, ValueError):
    """A file, word or option cannot be used as given."""

    code = "input"
    cause = ""
    """The message as it was before advice was added to it, if any was."""


class MissingWords(InputError):
    """Some typed words were not found. `suggestions` has, for each as it was typed, what may have been meant."""

    code = "missing_words"

    def __init__(self, message: str, suggestions: dict[str, list[str]] | None = None) -> None:
        super().__init__(message)
        self.suggestions = suggestions or {}


class NotLoadedYet(InputError):
    """The local graph is empty, and loading the defaults would give a command what it needs."""

    code = "not_loaded"

    def __init__(self, *, space: bool) -> None:
        super().__init__("Nothing is loaded yet. Run `lexfield load` first.")
        self.space = space
        """Whether the default space is needed, or only WordNet."""


class ServerError(LexfieldError):
    """Neo4j cannot be started, reached or used."""

    code = "server"


class DownloadError(LexfieldError):
    """A part that Lexfield fetches did not arrive whole."""

    code = "download"


def cause_of(error: LexfieldError | OSError) -> str:
    """Return what to tell the user."""
    if isinstance(error, OSError) and error.filename:
        return f"Cannot use {error.filename}: {error.strerror}."
    return error.message if isinstance(error, LexfieldError) else str(error)


def did_you_mean(given: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest known names, or nothing.

    >>> did_you_mean("spaec", ["space", "top"])
    ' Did you mean space?'
    """
    return offer(spelt_like(given, known))


def spelt_like(given: str, known: Iterable[str], most_edits: int = MOST_EDITS) -> list[str]:
    """Return the few known names that are fewest edits away, in the order given: put the commonest first.

    Two letters swapped are one edit. As the commonest slip, that comes before the other names at the same distance.

    >>> spelt_like("bnak", ["back", "beak", "bank", "bleak", "book"])
    ['bank', 'beak']
    """
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    names = [name for name in dict.fromkeys(known) if name != given]
    most = min(most_edits, max(1, len(given) // LETTERS_PER_EDIT))
    close = process.extract(given, names, scorer=OSA.distance, processor=str.lower, score_cutoff=most, limit=None)
    nearest = [(sorted(name) != sorted(given), place) for name, edits, place in close if edits == close[0][1]]
    return [names[place] for _, place in sorted(nearest)[:MOST_OFFERED]]


def offer(names: list[str]) -> str:
    """Return a sentence that offers these names, or nothing."""
    return f" Did you mean {' or '.join(names)}?" if names else ""


def some(names: Iterable[str], most: int = 8) -> str:
    """List the first few names and count the rest.

    >>> some("abcd", most=2)
    'a, b and 2 more'
    """
    listed = list(names)
    if len(listed) <= most + 1:
        return ", ".join(listed)
    text = f"{', '.join(listed[:most])} and {len(listed) - most:,} more"
    SHORTENED.get({})[text] = listed[most:]
    return text
