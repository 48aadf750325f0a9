"""Embed words with a model: choose how to run it, and settle its pooling, its prompt and the templates."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lexfield import defaults
from lexfield.arrays import Floats
from lexfield.errors import DownloadError, InputError
from lexfield.files import checksum
from lexfield.loaders.models import onnx, pytorch
from lexfield.loaders.models.configuration import Configuration
from lexfield.loaders.models.repository import Repository, is_local
from lexfield.progress import Advance, Progress

_DEFAULT_GRAPH = "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e"
"""The checksum of the default model's ONNX file, by which a copy in a folder is known. That model takes the mean."""
_PROBES = ["Bill and Rose", "bill and rose"]


@dataclass(frozen=True)
class Choices:
    """What the user chose. Where that is nothing, the model's own configuration is followed."""

    pooling: tuple[str, ...] = ()
    prompt: str | None = None
    templates: tuple[str, ...] = ()
    recorded: Configuration | None = None
    """How a space's own words were embedded. Its guests get the same, without the model's original being asked."""


@dataclass(frozen=True)
class Model:
    """A model that is ready to run."""

    encoder: onnx.OnnxEncoder | pytorch.TorchEncoder
    how: Configuration
    templates: tuple[str, ...]
    cased: bool = True
    """Whether capitals make a difference to it."""
    notes: list[str] = field(default_factory=list)

    @classmethod
    def open(cls, repository: Repository, choices: Choices, progress: Progress) -> "Model":
        """Fetch and open a model, and run it once. Only then does its download count as whole."""
        how, notes = Configuration.of(repository), list[str]()
        encoder = _encoder(repository, how, progress)
        if isinstance(encoder, pytorch.TorchEncoder):
            stated, how = how, encoder.configuration(how)
            if how.pooling and not (stated.pooling or choices.pooling):
                notes.append(
                    f"{repository.name} names no pooling, so it is {how.pooling[0]}. --pooling chooses another."
                )
        elif encoder.pools_itself:
            how = replace(how, pooling=())
        elif not (how.pooling or choices.pooling):
            original = choices.recorded or _of_original(repository, notes)
            how = replace(original, prompt=how.prompt or original.prompt, truncate_dim=how.truncate_dim)
        prompt = how.prompt if choices.prompt is None else choices.prompt
        if prompt and choices.prompt is None:
            notes.append(f"Each word follows the model's default prompt, {prompt!r}. --prompt gives another.")
        if choices.pooling and how.further_layers and isinstance(encoder, onnx.OnnxEncoder):
            raise InputError(
                f"The ONNX file of {repository.name} pools before further layers, so it takes no --pooling."
            )
        how = replace(how, pooling=choices.pooling or how.pooling, prompt=prompt)
        if choices.recorded and isinstance(encoder, onnx.OnnxEncoder):
            how = replace(how, truncate_dim=choices.recorded.truncate_dim)
        if how.truncate_dim:
            notes.append(f"The model's configuration keeps the first {how.truncate_dim:,} dimensions of each vector.")
        capitals, lower = encoder.encode(_PROBES, how, lambda texts: None)
        repository.mark_whole()
        return cls(encoder, how, choices.templates, not np.allclose(capitals, lower, atol=1e-4), notes)

    @classmethod
    def for_contexts(cls, repository: Repository, progress: Progress) -> "Model":
        """Open a model for `in_context` alone, which needs no pooling and none of the layers after it."""
        how = replace(Configuration.of(repository), further_layers=())
        model = cls(_encoder(repository, how, progress), how, ())
        model.in_context(_PROBES, [(0, 4)] * len(_PROBES))
        repository.mark_whole()
        return model

    def in_context(
        self, texts: list[str], spans: list[tuple[int, int]], advance: Advance = lambda texts: None
    ) -> Floats:
        """Return two vectors for each text: the mean of its tokens within a span of characters, and of them all."""
        means = {}
        for each in self.encoder.token_states(texts, self.how):
            means[each.row] = each.means(spans[each.row])
            advance(1)
        nothing = np.zeros_like(next(iter(means.values()), np.zeros((2, 1))))
        return np.array([means.get(row, nothing) for row in range(len(texts))], dtype=np.float32)

    @property
    def facts(self) -> dict[str, Any]:
        """What a space records of the model, so that its guests are embedded as its words were."""
        how = {name: getattr(self.how, name) for name in ("prompt", "pools_prompt", "lower_case", "truncate_dim")}
        return {"runtime": self.encoder.runtime, "pooling": list(self.how.pooling), "cased": self.cased} | how

    def embed(self, words: list[str], advance: Advance = lambda texts: None) -> Floats:
        """Return a vector for each word: that of the word alone, or the mean of its templates' unit vectors."""
        texts = [word.replace("_", " ") for word in words]
        if not self.templates:
            return self.encoder.encode(texts, self.how, advance)
        total: Any = 0
        for template in self.templates:
            vectors = self.encoder.encode([template.replace("{}", text) for text in texts], self.how, advance)
            total = total + vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return np.asarray(total / len(self.templates), dtype=np.float32)


def revision(repository: Repository) -> str:
    """Return the model's commit, or for a folder a checksum of the files that it runs from."""
    if repository.commit:
        return repository.commit
    graph = onnx.graph_file(repository)
    if graph is None:
        return repository.revision(pytorch.model_files(repository))
    place = graph.rpartition("/")[0]
    beside = [file for file in repository.files if ".onnx" in file and file.rpartition("/")[0] == place]
    settings = ["tokenizer.json", "modules.json", "1_Pooling/config.json"]
    return repository.revision([*settings, *beside, *onnx.data_files(repository, graph)])


def unsummed_settings(repository: Repository, choices: Choices) -> dict[str, Any]:
    """Return what an ONNX model's configuration changes in its vectors, and `revision` does not tell apart."""
    if onnx.graph_file(repository) is None:
        return {}
    how = Configuration.of(repository)
    settings: dict[str, Any] = {"truncate_dim": how.truncate_dim}
    if not repository.commit:
        settings |= {"default_prompt": how.prompt if choices.prompt is None else "", "lower_case": how.lower_case}
    return {name: value for name, value in settings.items() if value}


def _encoder(repository: Repository, how: Configuration, progress: Progress) -> onnx.OnnxEncoder | pytorch.TorchEncoder:
    """Return the model's ONNX form if that gives its embeddings, and else its own weights."""
    try:
        graph = onnx.graph_file(repository)
        if graph is None:
            raise onnx.NotAnEncoder(f"{repository.name} has no ONNX model (onnx/model.onnx or model.onnx).")
        repository.fetch([graph], progress)
        folder = repository.fetch([graph, *onnx.data_files(repository, graph)], progress)
        encoder = onnx.OnnxEncoder(repository, folder / graph)
        if how.further_layers and not encoder.pools_itself:
            raise onnx.NotAnEncoder(f"{repository.name} has a {how.further_layers[0]} layer that its ONNX file lacks.")
        return encoder
    except onnx.NotAnEncoder as error:
        if not pytorch.model_files(repository):
            raise InputError(
                f"{error} It has no model.safetensors or pytorch_model.bin to run instead. Use the original model, "
                "or save its vectors and use --vectors."
            ) from error
        return pytorch.TorchEncoder(repository, progress, str(error))


def _of_original(repository: Repository, notes: list[str]) -> Configuration:
    """Return the configuration of the model that an ONNX mirror copies. The mean is no safe guess: BGE needs CLS."""
    if repository.name == defaults.MODEL:
        return Configuration(pooling=("mean",))
    if checksum(repository.path(str(onnx.graph_file(repository)))) == _DEFAULT_GRAPH:
        notes.append(f"This is a copy of {defaults.MODEL}, so its pooling is the mean.")
        return Configuration(pooling=("mean",))
    cause = ""
    if repository.base and not is_local(repository.base):
        try:
            original = Repository.find(repository.base)
            how = Configuration.of(original)
        except DownloadError:
            cause = f", and its original, {repository.base}, cannot be reached"
        else:
            if how.further_layers:
                raise InputError(
                    f"{repository.name} lacks the {how.further_layers[0]} layer of {original.name}. Load that model."
                )
            if how.pooling:
                notes.append(f"{repository.name} names no pooling, so it is {how.pooling[0]}, as in {original.name}.")
                return how
    raise InputError(
        f"{repository.name} does not say how its tokens are pooled{cause}. Look at its model card, and give --pooling: "
        "most sentence-transformers and E5 models take mean, and BGE takes cls."
    )
