"""Resolve pom.xml with Maven and rewrite lexfield/downloads.lock. Only maintainers need Maven."""

import hashlib
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
FOLDERS = {"org.neo4j.gds": "plugins", "org.neo4j.client": "browser", "net.sf.extjwnl": "wordnet"}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder, "resolved.txt")
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename=true", f"-DoutputFile={listing}"]
        subprocess.run(["mvn", "-q", "-B", "dependency:list", *options], cwd=HERE, check=True)
        lines = [line.split()[0] for line in listing.read_text().splitlines() if ":jar:" in line]
    rows = []
    for line in lines:
        group, artifact, _, *classifier, version, _, path = line.split(":")
        digest = hashlib.sha256(Path(path).read_bytes()).hexdigest()
        rows.append(f"{FOLDERS.get(group, 'lib')} {':'.join([group, artifact, version, *classifier])} {digest}\n")
    (HERE.parent / "lexfield" / "downloads.lock").write_text("".join(sorted(rows)))


if __name__ == "__main__":
    main()
