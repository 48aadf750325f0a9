"""Messages name options as the shell does. The page names its controls instead, and says which it has none for."""

from collections.abc import Mapping

from lexfield.options.base import Control, Spec, flag
from lexfield.options.option_text import reworded


def for_page(text: str, controls: Mapping[str, Control]) -> str:
    """Reword a message for a view that has controls for these options.

    >>> for_page("Choose with --unit, or add --top 50.", {"unit": Control("Unit")})
    'Choose with “Unit”, or add --top 50 (command line only).'
    """

    def wording(name: str, spec: Spec, value: str | None) -> str:
        if name not in controls:
            return " ".join(filter(None, (flag(name), value, "(command line only)")))
        label = controls[name].label
        return f"“{label}”" if value is None or value.isupper() else f"“{label}: {value}”"

    return reworded(text, wording)
