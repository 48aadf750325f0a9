"""Spaces from a model: from running it on each word, or from its own embedding matrix."""

from abc import abstractmethod
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from lexfield import defaults
from lexfield.arrays import Floats
from lexfield.errors import InputError, some
from lexfield.lexicon.casing import mark_names
from lexfield.lexicon.narrowness import centre_if_narrow, centre_like
from lexfield.lexicon.recipe import Recipe
from lexfield.lexicon.vectors import Vectors
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.models.configuration import Configuration
from lexfield.loaders.models.input_layer import read_input_layer, weights_file
from lexfield.loaders.models.model import Choices, Model, revision, unsummed_settings
from lexfield.loaders.models.prompts import needed_prompt
from lexfield.loaders.models.repository import Repository
from lexfield.loaders.source import Origin, Shape, Source, path_text
from lexfield.loaders.vectors.vector_rows import from_array
from lexfield.loaders.vocabulary import model_words, wanted_rows
from lexfield.options.data_options import LoadOptions
from lexfield.progress import Progress
from lexfield.words import normalise

_POOLED_BY = {"mean": "the mean of the tokens", "cls": "the first token", "lasttoken": "the last token"}


class AsksAModel(Origin):
    """A source that can give a vector to any string."""

    @abstractmethod
    def vectors_of(self, words: list[str], progress: Progress) -> tuple[Floats, bool] | None:
        """Return the model's vectors and whether capitals make a difference to it, or None if it cannot be asked."""

    def embed(self, words: list[str], wordnet: Wordnet, progress: Progress) -> dict[str, Floats]:
        """Ask the model for more words, spelt as they are given. It would embed any string, so typos are not asked."""
        names = [word for word in words if word != normalise(word)]
        asked = [
            word
            for word in words
            if word not in names and (wordnet.parts_of_speech(word) or wordnet.language.frequency(word))
        ]
        asked += names if self.record.facts.get("cased", True) else []
        if not asked or (answer := self.vectors_of(asked, progress)) is None:
            return {}
        matrix, cased = answer
        # Rows are named by number, so that Bill and bill stay apart.
        vectors = from_array(matrix, [str(row) for row in range(len(asked))])
        rows = zip(vectors.tokens, centre_like(vectors.matrix, self.record.facts), strict=True)
        found = {asked[int(token.text)]: vector for token, vector in rows}
        return {word: vector for word, vector in found.items() if cased or word not in names}


class Embedder(AsksAModel):
    VERSION = 2

    @classmethod
    def sources(cls, name: str, options: LoadOptions, progress: Progress) -> list[Source]:
        repository = Repository.find(str(options.model or defaults.MODEL))
        origin = repository.name if repository.commit else path_text(Path(repository.name))
        settings = {}
        if options.layer == "input":
            checksum = repository.revision([weights_file(repository), "tokenizer.json"])
            read = partial(_input_layer, repository, options.raw)
        else:
            checksum = revision(repository)
            if options.prompt is None and (prompt := needed_prompt(repository.name, repository)):
                options = replace(options, prompt=prompt)
            choices = Choices((options.pooling,) if options.pooling else (), options.prompt, tuple(options.template))
            settings = unsummed_settings(repository, choices)
            read = partial(_embed, repository, choices, options.raw)
        chosen = {key: getattr(options, key) for key in options.given("layer", "pooling", "prompt", "raw")}
        templates = {"templates": list(options.template)} if options.template else {}
        recipe = cast(Recipe, {"kind": "model", "checksum": checksum} | settings | chosen | templates)
        return [Source(name, origin, recipe, read)]

    def describe(self) -> str:
        source, recipe, facts = Path(self.record.source), self.record.recipe, self.record.facts
        model = f"the model {source.name if source.is_absolute() else self.record.source}"
        if recipe.get("layer") == "input":
            return f"the input embeddings of {model}, whole-word tokens only"
        templates = ", ".join(f'"{template}"' for template in recipe.get("templates", []))
        parts = [f"{model} applied to each word {f'in {templates}' if templates else 'alone'}"]
        if facts.get("prompt"):
            parts.append(f'after the prompt "{facts["prompt"]}"')
        if facts.get("pooling"):
            parts.append(f"pooled by {' and '.join(_POOLED_BY.get(mode, mode) for mode in facts['pooling'])}")
        if facts.get("truncate_dim"):
            parts.append(f"cut to its first {facts['truncate_dim']} dimensions")
        return ", ".join(parts)

    def vectors_of(self, words: list[str], progress: Progress) -> tuple[Floats, bool] | None:
        record = self.record
        if record.recipe.get("layer") == "input":
            return None
        repository = Repository.find(record.source, record.recipe["checksum"])
        if revision(repository) != record.recipe["checksum"]:
            raise InputError(
                f"The model in {record.source} has changed since {record.name!r} was loaded, so it cannot give a "
                f"vector for {some(words)}. Load the space again with --replace."
            )
        model = Model.open(repository, self._choices(), progress)
        return model.embed(words), model.cased

    def _choices(self) -> Choices:
        """Return the choices that give a guest what the space's own words got."""
        recipe, facts = self.record.recipe, self.record.facts
        recorded = Configuration(
            pooling=tuple(facts.get("pooling", ["mean"])),
            pools_prompt=facts.get("pools_prompt", True),
            lower_case=facts.get("lower_case", False),
            truncate_dim=facts.get("truncate_dim"),
        )
        pooling = (recipe["pooling"],) if "pooling" in recipe else ()
        return Choices(pooling, facts.get("prompt", ""), tuple(recipe.get("templates", ())), recorded)


def words_to_ask(wordnet: Wordnet, shape: Shape) -> list[str]:
    words = model_words(wordnet, shape.size, shape.vocabulary)
    # Pronouns and the like go to the reserve, so that an audit's usual guests need no model.
    return words + sorted(wordnet.language.function_words - set(words))


def _embed(
    repository: Repository, choices: Choices, raw: bool, wordnet: Wordnet, shape: Shape, progress: Progress
) -> Vectors:
    model = Model.open(repository, choices, progress)
    words = words_to_ask(wordnet, shape)
    with progress.task("Embedding words", len(words) * max(len(choices.templates), 1)) as advance:
        vectors = from_array(model.embed(words, advance), words, source=f"The model {repository.name}")
    return centre_if_narrow(replace(vectors, facts=model.facts, notes=model.notes), raw)


def _input_layer(repository: Repository, raw: bool, wordnet: Wordnet, shape: Shape, progress: Progress) -> Vectors:
    vectors = read_input_layer(repository, wanted_rows(wordnet, shape.vocabulary), progress)
    return centre_if_narrow(mark_names(vectors, wordnet), raw)
