"""Messages name options as the shell does. The page names its controls instead, and says which it has none for."""

from collections.abc import Collection

from lexfield.options.base import Spec, flag
from lexfield.options.option_text import reworded

_LABELS = {
    "skip_missing": "Skip what is missing",
    "review": "Review file",
    "split": "Split at",
    "control": "Hold still",
    "using": "Vectors",
    "lower_case": "Capitals",
}
"""Any other control is labelled with its option's name."""


def for_page(text: str, controls: Collection[str]) -> str:
    """Reword a message for a view that has controls for these options.

    >>> for_page("Choose with --unit, or add --top 50.", ["unit"])
    'Choose with “Unit”, or add --top 50 (command line only).'
    """

    def wording(name: str, spec: Spec, value: str | None) -> str:
        if name not in controls:
            return " ".join(filter(None, (flag(name), value, "(command line only)")))
        label = _LABELS.get(name, name.rstrip("_").capitalize())
        return f"“{label}”" if value is None or value.isupper() else f"“{label}: {value}”"

    return reworded(text, wording)
