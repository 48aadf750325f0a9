"""Spaces from a vector file, an array or a HistWords folder."""

import hashlib
from functools import partial
from pathlib import Path

from lexfield.files import checksum
from lexfield.lexicon.casing import mark_names
from lexfield.lexicon.narrowness import centre_if_narrow
from lexfield.lexicon.recipe import Recipe
from lexfield.lexicon.vectors import Vectors
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.source import Origin, Shape, Source, digest, files_recipe, path_text
from lexfield.loaders.vectors import histwords
from lexfield.loaders.vectors.vector_files import read_vectors, require_a_file
from lexfield.loaders.vectors.vector_rows import Wanted
from lexfield.loaders.vocabulary import wanted_rows
from lexfield.options.data_options import LoadOptions
from lexfield.options.source_options import FromVectorFile
from lexfield.progress import Progress


class VectorFile(Origin):
    VERSION = 2

    @classmethod
    def sources(cls, name: str, options: LoadOptions, progress: Progress) -> list[Source]:
        return [_vector_source(name, options)]


class HistWords(Origin):
    ONE_TAG_EACH = True

    @classmethod
    def sources(cls, name: str, options: LoadOptions, progress: Progress) -> list[Source]:
        return [
            Source(
                f"{name}/{year}",
                path_text(decade.folder),
                _with_raw(files_recipe("histwords", decade.files()), options.raw),
                partial(_decade, decade, options.raw),
                year,
            )
            for year, decade in histwords.decades(Path(str(options.histwords))).items()
        ]

    def describe(self) -> str:
        return "HistWords"


def _vector_source(name: str, options: LoadOptions) -> Source:
    if isinstance(options.vectors, Path):
        require_a_file(options.vectors)
        origin, recipe = path_text(options.vectors), files_recipe("vectors", [options.vectors])
        recipe |= {"member": options.member, "encoding": options.encoding}
        if options.words is not None:
            listed = options.words
            recipe["words"] = checksum(listed) if isinstance(listed, Path) else digest(list(map(str, listed)))
    else:
        given = read_vectors(options.vectors, words=options.words, encoding=options.encoding)
        words = digest([token.id for token in given.tokens])
        origin = "an array"
        recipe = Recipe(kind="vectors", checksum=hashlib.sha256(given.matrix.data).hexdigest(), words=words)
    return Source(name, origin, _with_raw(recipe, options.raw), partial(_read_file, options))


def _with_raw(recipe: Recipe, raw: bool) -> Recipe:
    return recipe | {"raw": True} if raw else recipe


def _read_file(options: LoadOptions, wordnet: Wordnet, shape: Shape, progress: Progress) -> Vectors:
    return read_file(options, wordnet, wanted_rows(wordnet, shape.vocabulary), progress)


def read_file(options: FromVectorFile, wordnet: Wordnet, wanted: Wanted, progress: Progress) -> Vectors:
    """Return the wanted rows of --vectors, with names marked, and centred if they are narrow."""
    vectors = read_vectors(
        options.vectors,
        wanted,
        words=options.words,
        member=options.member,
        encoding=options.encoding,
        language=wordnet.language.code,
        progress=progress,
    )
    return centre_if_narrow(mark_names(vectors, wordnet), options.raw)


def _decade(decade: histwords.Decade, raw: bool, wordnet: Wordnet, shape: Shape, progress: Progress) -> Vectors:
    return centre_if_narrow(decade.read(wanted_rows(wordnet, shape.vocabulary)), raw)
