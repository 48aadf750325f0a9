"""Show how a file would be read, without loading it."""

from collections import Counter, defaultdict

from lexfield.loaders.corpora.corpus import Account, Corpus
from lexfield.options.inspecting import InspectOptions
from lexfield.results.inspection import Column, Inspection


def inspect(options: InspectOptions) -> Inspection:
    corpus, account = Corpus.of(options), Account()
    documents = list(corpus.documents(account, copies=True))
    cells: dict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        for name, cell in document.metadata.items():
            cells[name][cell] += 1
    return Inspection(
        corpus.describe(),
        "; ".join(account.formats),
        "",
        documents=len(documents),
        columns=[Column(name, len(own), [cell for cell, _ in own.most_common(5)]) for name, own in cells.items()],
        notes=account.notes(),
    )
