"""How long `uses` takes, for a word of the UN debates with about 2,000 uses, and for one with over a million."""

import time

import pandas as pd
from harness import DATA, at_most, command, fetch_downloads, fresh_home, heading

import lexfield


def main() -> None:
    fetch_downloads()
    heading()
    with fresh_home() as folder, lexfield.connect() as graph:
        command("load", "--series", "un", "--corpus", DATA / "un-debates")
        for word in ("race", "the"):
            count = graph.lines(word, series="un").spread.uses
            first = command("uses", word, "--series", "un")
            at_most(f"First look at {word}, with {count:,} uses, of which 2,000 are read", first.seconds, "s", 10)
            review = folder / f"{word}.csv"
            graph.uses(word, series="un", review=review)
            lines = pd.read_csv(review, keep_default_na=False)
            # Any labels take as long.
            lines.assign(sense=lines["left"].str.len() % 3).to_csv(review, index=False)
            start = time.perf_counter()
            graph.uses(word, series="un", review=review).to_json()
            at_most("Learning from 60 new labels, and testing the periods", time.perf_counter() - start, "s", 1)
            again = command("uses", word, "--series", "un", "--review", review)
            at_most("The same from the shell, with its start", again.seconds, "s")


if __name__ == "__main__":
    main()
