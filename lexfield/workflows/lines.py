"""A concordance that can be cited."""

from lexfield.library import Library
from lexfield.loaders.corpora.metadata import matching
from lexfield.options.texts import LinesOptions
from lexfield.results.lines import Lines
from lexfield.texts.concordance import absence, absences, sample, spread, uses_of
from lexfield.texts.reading import text_of


def lines(library: Library, options: LinesOptions) -> Lines:
    pairing = library.pairing(options.space, options.wordnet)
    text, wordnet = text_of(library, pairing, options.corpus), pairing.wordnet
    chosen = matching(text.documents, options.where)
    uses = uses_of(text, wordnet, options.words)
    uses = uses.take(chosen[text.document_at(uses.first)])
    if options.near:
        uses = uses.near(uses_of(text, wordnet, options.near), text)
    return Lines(
        options=options,
        space=pairing.space.record,
        spread=spread(text, uses, chosen),
        found=sample(text, uses, options.show, options.random_seed),
        notes=[absence(*each) for each in absences(text, wordnet, [*options.words, *options.near]).items()],
    )
