"""What a model's sentence-transformers files say about how to use it: its pooling, its prompt, its further layers."""

from dataclasses import dataclass

from lexfield.errors import InputError
from lexfield.loaders.models.repository import Repository

_POOLING_FLAGS = {
    "cls": "cls_token",
    "max": "max_tokens",
    "mean": "mean_tokens",
    "mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "weightedmean": "weightedmean_tokens",
    "lasttoken": "lasttoken",
}


@dataclass(frozen=True)
class Configuration:
    pooling: tuple[str, ...] = ()
    """Empty if the model does not say. The results of several modes are joined end to end."""
    prompt: str = ""
    pools_prompt: bool = True
    lower_case: bool = False
    further_layers: tuple[str, ...] = ()
    """Those that do more than pool or scale."""
    truncate_dim: int | None = None
    """How many of each vector's first dimensions to keep, as a Matryoshka model may ask."""

    @classmethod
    def of(cls, repository: Repository) -> "Configuration":
        modules = {str(m.get("type")).rpartition(".")[2]: m.get("path") for m in repository.json("modules.json", list)}
        pooling = repository.json(f"{modules.get('Pooling') or '1_Pooling'}/config.json")
        named = pooling.get("pooling_mode") or [
            mode for mode, flag in _POOLING_FLAGS.items() if pooling.get(f"pooling_mode_{flag}")
        ]
        modes = tuple(map(str, named if isinstance(named, list) else [named]))
        if unknown := set(modes) - set(_POOLING_FLAGS):
            raise InputError(f"{repository.name} asks for pooling by {unknown.pop()!r}, which is not known.")
        settings = repository.json("config_sentence_transformers.json")
        truncate_dim = settings.get("truncate_dim")
        if truncate_dim is not None and not (type(truncate_dim) is int and truncate_dim > 0):
            raise InputError(
                f"{repository.name} has the truncate_dim {truncate_dim!r}, which is no number of dimensions."
            )
        return cls(
            pooling=modes,
            prompt=(settings.get("prompts") or {}).get(settings.get("default_prompt_name")) or "",
            pools_prompt=bool(pooling.get("include_prompt", True)),
            lower_case=bool(repository.json("sentence_bert_config.json").get("do_lower_case")),
            further_layers=tuple(kind for kind in modules if kind not in ("Transformer", "Pooling", "Normalize")),
            truncate_dim=truncate_dim,
        )
