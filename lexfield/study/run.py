"""Run a study's steps, and write one report with its tables, figures and manifest."""

import json
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from lexfield.columns import Column
from lexfield.dispatch import answer
from lexfield.errors import LexfieldError
from lexfield.files import cache_folder, home_folder
from lexfield.library import Library
from lexfield.options.data_options import RunOptions
from lexfield.output import page
from lexfield.output.canvas import render
from lexfield.output.private_paths import Paths
from lexfield.output.result import Result
from lexfield.output.tables import Table, to_csv
from lexfield.study import claims
from lexfield.study.consent import agreed_steps, check_query, note_exports
from lexfield.study.file import Step, StudyFile, check_names, read_study
from lexfield.study.folder import EARLIER, StudyFolder
from lexfield.study.manifest import Manifest, inputs_of
from lexfield.study.study_result import CLAIMS, Outcome, Study


def run(library: Library, options: RunOptions) -> Study:
    study = read_study(Path(str(options.study)))
    names = ["index.html", "manifest.json", "overview", *(step.name for step in study.steps)]
    folder = StudyFolder(Path(str(options.out)).expanduser(), names)
    check_names(study, _loaded(library), default_loads_itself=library.local is not None)
    agreed = agreed_steps(library, study, options)
    with folder.turn(library.progress):
        current = _Run(library, study, options)
        try:
            for step, allowed in zip(study.steps, agreed, strict=True):
                current.take(step, allowed.options)
        except KeyboardInterrupt:
            # The steps that finished are better than nothing, but not better than an earlier run.
            if current.outcomes and not folder.holds_results():
                folder.publish(current.finish(), has_failures=True)
            raise
        result = Study(study.title, folder.path, current.outcomes, current.claims(), _left_out(study))
        folder.publish(current.finish(), has_failures=bool(result.failed))
        if (folder.path / EARLIER).exists():
            result.notes.append(f"An earlier run's results are kept in {folder.path / EARLIER} until no step fails.")
    return result


def _left_out(study: StudyFile) -> list[str]:
    return [f"Left out, since their files are not there: {'; '.join(study.left_out)}."] if study.left_out else []


def _loaded(library: Library) -> set[tuple[str, str]]:
    spaces = library.spaces()
    return {
        *(("space", space.name) for space in spaces),
        *(("series", space.series) for space in spaces if space.series),
        *(("wordnet", wordnet.name) for wordnet in library.wordnets()),
    }


def _side_by_side(kind: str, figures: pd.DataFrame) -> Table:
    columns = tuple(Column(key, format="p" if "p" in key.split("_") else "plain") for key in figures.columns)
    title = f"Every {kind.replace('.', ' ')} step"
    return Table(kind.replace(".", "-"), title, figures.dropna(axis=1, how="all"), columns=columns)


class _Run:
    """The steps so far and their files, which stay in memory until the run is over."""

    def __init__(self, library: Library, study: StudyFile, options: RunOptions) -> None:
        self.outcomes: list[Outcome] = []
        self._library, self._study, self._cluster = library, study, options.cluster
        self._has_consent = options.yes
        self._manifest = Manifest(library, study)
        self._sections: list[page.Section] = []
        self._files: dict[str, bytes] = {}
        given = [value for step in study.steps for value in vars(step.options).values()]
        sources = [space.source for space in library.spaces()] + [wordnet.source for wordnet in library.wordnets()]
        self._paths = Paths(study.path.parent, [*given, *sources, home_folder(), cache_folder()])

    def take(self, step: Step, options: Any) -> None:
        """Run a step with these options, and keep its result or the reason that it failed."""
        inputs: dict[str, Any] = {}
        try:
            if self._cluster and hasattr(options, "cluster"):
                options = replace(options, cluster=options.cluster or self._cluster)
            inputs = inputs_of(step)
            self._check_loads(step)
            if not self._has_consent:
                check_query(self._library, step)
            with self._library.progress.task(f"Step {len(self.outcomes) + 1} of {len(self._study.steps)}: {step.name}"):
                result = answer(self._library, options)
                note_exports(self._study, step)
                section = result.section()
                section = self._keep(replace(section, title=step.label or section.title), step.name)
            outcome = Outcome(step.name, step.kind, step.label, options, result)
        except Exception as error:  # Whatever stops one step, the others' work is kept.
            cause = str(error) if isinstance(error, LexfieldError) else f"{type(error).__name__}: {error}"
            failure = page.Section(step.label or step.place, [f"This step failed. {cause}"], failed=True)
            section = self._keep(failure, step.name)
            outcome = Outcome(step.name, step.kind, step.label, options, error=cause)
        self.outcomes.append(outcome)
        self._sections.append(replace(section, name=step.name))
        self._manifest.add(step, outcome, inputs, section.files)

    def finish(self) -> dict[str, bytes]:
        """Return every file of the run, the manifest last."""
        overview = self._keep(self._overview(), "overview")
        overview = replace(overview, files=[*overview.files, "manifest.json"])
        files = self._files | {"index.html": page.page(overview.title, self._sections, overview).encode()}
        manifest = self._paths.value(self._manifest.data(files))
        return files | {"manifest.json": json.dumps(manifest, indent=1, ensure_ascii=False, default=str).encode()}

    def claims(self) -> pd.DataFrame | None:
        results = [outcome.result for outcome in self.outcomes if outcome.result is not None]
        return claims.claims(results) if self._study.claims else None

    def _check_loads(self, step: Step) -> None:
        """After a failed load, something older of that name must not stand in for what the study describes."""
        for earlier, outcome in zip(self._study.steps, self.outcomes, strict=False):
            for kind, name in earlier.makes if outcome.error else ():
                if any(use.is_of((kind, name)) for use in step.uses):
                    raise LexfieldError(f"It needs {name!r}, whose load ({earlier.name}) failed.")

    def _keep(self, section: page.Section, folder: str) -> page.Section:
        """Render a section's tables and figures, and return it as it is published."""
        section = self._paths.section(section)
        files = {f"{folder}/{table.name}.csv": to_csv(table.frame).encode() for table in section.tables}
        for plot in section.plots:
            files |= {f"{folder}/{plot.name}.svg": plot.svg, f"{folder}/{plot.name}.png": render(plot.figure, "png")}
        self._files |= files
        return replace(section, files=list(files))

    def _overview(self) -> page.Section:
        """Return the study's first section: what was done, and steps of one kind side by side."""
        by_kind: dict[str, list[tuple[str, Result]]] = defaultdict(list)
        for outcome in self.outcomes:
            if outcome.result is not None and outcome.result.headline():
                by_kind[outcome.kind].append((outcome.label or outcome.result.title, outcome.result))
        frames = {kind: type(steps[0][1]).overview(steps) for kind, steps in by_kind.items()}
        tables = [_side_by_side(kind, frame) for kind, frame in frames.items() if len(frame) > 1]
        failed = [outcome.name for outcome in self.outcomes if outcome.error]
        status = f"{len(self.outcomes) - len(failed):,} of {len(self._study.steps):,} steps finished."
        status += f" Failed: {', '.join(failed)}." if failed else " Each opens with its findings in plain language."
        summary = [*filter(None, self._study.description.split("\n\n")), status, *_left_out(self._study)]
        if (judged := self.claims()) is not None:
            summary = [*claims.summary(judged), *summary]
            tables.insert(0, CLAIMS.table(None, judged))
        return page.Section(self._study.title, summary, tables=tables, failed=bool(failed))
