"""Loads and fields in other wordnets, beside WordNet 3.0's."""

from harness import DATA, at_most, command, fresh_home, heading, median_seconds

import lexfield
from lexfield.published import FIELDS

BODY = "cuerpo cabeza cuello pecho espalda brazo mano pierna pie"
DICTIONARIES = ("webster1913.tsv.gz", "astronomy.rdf.gz", "pato.obo.gz")


def main() -> None:
    heading()
    with fresh_home() as folder:
        command("server", "start")
        # WordNet 3.0 is loaded with the first space for it, so the space is as small as can be.
        speck = folder / "speck.vec"
        speck.write_text("dog 1 0\ncat 0 1\ncow 1 1\n")
        princeton = command("load", "--name", "speck", "--vectors", speck, "--neighbours", 1).seconds
        at_most("Load WordNet 3.0", princeton, "s")
        english = command("load", "--wordnet", "oewn", "--lexicon", DATA / "wordnets/oewn-2025.xml.gz")
        at_most("Load Open English WordNet", english.seconds, "s", round(princeton, 1))
        at_most("Its memory, in the client", english.client, "GB", 2)
        at_most("Its memory, with the server", english.together, "GB", 2)
        spanish = command("load", "--wordnet", "es", "--lexicon", DATA / "wordnets/omw-es-1.4.tab.gz")
        at_most("Load the Spanish wordnet", spanish.seconds, "s", round(princeton / 2, 1))
        for name in DICTIONARIES:
            loaded = command("load", "--wordnet", name.partition(".")[0], "--lexicon", DATA / "dictionaries" / name)
            at_most(f"Load {name}", loaded.seconds, "s", round(princeton, 1))

        command("load", "--name", "en", "--vectors", DATA / "word2vec-sample.bin", "--size", 5000)
        command("load", "--name", "es", "--vectors", DATA / "vectors/es-spacy-md-15k.vec.gz", "--wordnet", "es")
        body = FIELDS["body"].seeds
        with lexfield.connect() as graph:

            def field(seeds: str, space: str, wordnet: str) -> float:
                def work() -> str:
                    return graph.field(seeds, space=space, wordnet=wordnet).to_json()

                work()
                return median_seconds(work, 5)

            usual = field(body, "en", "wn30")
            at_most("A field in WordNet 3.0, warm", usual, "s")
            at_most("A field in Open English WordNet", field(body, "en", "oewn"), "s", round(usual, 3))
            at_most("A field in the Spanish wordnet", field(BODY, "es", "es"), "s", round(usual, 3))


if __name__ == "__main__":
    main()
