"""Reading vectors against gensim, neighbours against scikit-learn, and loads of generated files."""

import tracemalloc
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from harness import at_most, command, faster, fresh_home, heading, median_seconds
from sklearn.neighbors import NearestNeighbors

import lexfield
from lexfield.analysis.neighbours import nearest
from lexfield.loaders.vectors.vector_files import read_vectors

WIDTH = 300


def write_text(path: Path, words: list[str]) -> None:
    """Write word2vec text with random numbers of five decimals, built as bytes since formatting would take minutes."""
    random = np.random.default_rng(0)
    with path.open("wb") as file:
        file.write(b"%d %d\n" % (len(words), WIDTH))
        for start in range(0, len(words), 10_000):
            cells = random.integers(ord("0"), ord("9") + 1, (10_000, WIDTH, 9), dtype=np.uint8)
            cells[:, :, :4] = np.frombuffer(b" -0.", dtype=np.uint8)
            cells[:, :, 1] *= random.integers(0, 2, (10_000, WIDTH), dtype=np.uint8)
            rows = zip(words[start : start + 10_000], cells, strict=False)
            file.writelines(word.encode() + row.tobytes().replace(b"\0", b"") + b"\n" for word, row in rows)


def reading(path: Path) -> None:
    write_text(path, [f"w{row}" for row in range(100_000)])
    theirs = median_seconds(lambda: KeyedVectors.load_word2vec_format(path))
    faster("Reading all of 100,000 rows of text, against gensim", median_seconds(lambda: read_vectors(path)), theirs, 4)


def neighbours(size: int, runs: int) -> None:
    vectors = np.random.default_rng(0).normal(size=(size, WIDTH)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    # On unit vectors the Euclidean metric gives the same neighbours, and it is scikit-learn's quickest.
    theirs = median_seconds(lambda: NearestNeighbors(n_neighbors=50, algorithm="brute").fit(vectors).kneighbors(), runs)
    faster(
        f"50 neighbours of {size:,} words, against scikit-learn",
        median_seconds(lambda: nearest(vectors, 50), runs),
        theirs,
        1,
    )
    tracemalloc.start()
    found = nearest(vectors, 50)
    at_most("Its working memory", (tracemalloc.get_traced_memory()[1] - 2 * found[0].nbytes) / 1e6, "MB")
    tracemalloc.stop()


def main() -> None:
    heading()
    with fresh_home() as folder:
        file = folder / "vectors.txt"
        reading(file)
        neighbours(12_000, 3)
        neighbours(100_000, 1)
        command("load")
        with lexfield.connect() as graph:
            texts = graph.cypher(
                "MATCH (l:Lemma) WHERE l.pos <> 'r' RETURN DISTINCT l.text AS text ORDER BY text"
            ).table["text"]
        lemmas = np.random.default_rng(0).permutation(texts).tolist()
        for size in (10_000, 100_000):
            write_text(file, lemmas[:size])
            (folder / "words.txt").write_text("\n".join(lemmas[:size]))
            cost = command("load", "--name", size, "--vectors", file, "--vocabulary", folder / "words.txt")
            at_most(f"`load` of a space of {size:,} words", cost.seconds, "s")
            at_most("Its peak memory, client", cost.client, "GB")
            at_most("Its peak memory, client and server", cost.together, "GB")
        filler = [f"w{row}" for row in range(1_000_000 - len(lemmas))]
        write_text(file, np.random.default_rng(0).permutation(np.array(lemmas + filler, dtype=object)).tolist())
        cost = command("load", "--name", "million", "--vectors", file)
        at_most("`load` from 1,000,000 rows that include all of WordNet", cost.seconds, "s")
        at_most("Its peak memory, client", cost.client, "GB", 1.5)


if __name__ == "__main__":
    main()
