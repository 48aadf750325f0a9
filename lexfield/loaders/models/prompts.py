"""Models that were never trained on bare text, and whose configuration gives no default prompt."""

import re
from pathlib import PurePath

from lexfield.errors import InputError, some
from lexfield.loaders.models.repository import Repository
from lexfield.notes import note

E5_PROMPT = "query: "
"""Its authors ask for this wherever texts are compared with their like."""
_E5 = re.compile(r"(?<![a-z0-9])e5-(small|base|large)(?!-instruct)", re.IGNORECASE)
_OTHERS = re.compile(r"(?<![a-z0-9])e5-.*instruct|nomic-embed|embeddinggemma", re.IGNORECASE)


def needed_prompt(name: str, repository: Repository | None = None) -> str | None:
    """Return the prompt that a model needs though it names no default, or ask where it has several.

    A served model has only its name to go by.
    """
    settings = repository.json("config_sentence_transformers.json") if repository else {}
    if settings.get("default_prompt_name"):
        return None
    names = f"{PurePath(name).name} {repository.base if repository else ''}"
    if _E5.search(names) or (repository and _card_names_e5s_prompts(repository)):
        note(f"{name} was trained with a prompt, so each word follows {E5_PROMPT!r}. --prompt gives another.")
        return E5_PROMPT
    prompts = {use: prompt for use, prompt in (settings.get("prompts") or {}).items() if prompt}
    # Many models have a prompt for queries alone, and take other text bare.
    if _OTHERS.search(names) or prompts.keys() & {"document", "passage"}:
        offered = f" It names {some(map(repr, dict.fromkeys(prompts.values())))}." if prompts else ""
        raise InputError(
            f"{name} was trained with a prompt before every text, and has no default.{offered} Give --prompt the one "
            'that its model card has for similarity or clustering, or --prompt "" for none.'
        )
    return None


def _card_names_e5s_prompts(repository: Repository) -> bool:
    """A folder may be called anything, but a copy keeps its card."""
    if repository.commit or "README.md" not in repository.files:
        return False
    card = repository.path("README.md").read_bytes()
    return b'"query: "' in card and b'"passage: "' in card
