"""Every command: its name, its options, and the workflow that does it. Importing this costs next to nothing."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from lexfield.options import analyses, classes, loading
from lexfield.options.base import Options

if TYPE_CHECKING:
    from lexfield.results.base import Result
    from lexfield.workflows.session import Session


@dataclass(frozen=True)
class Command:
    name: str
    options: type[Options]
    workflow: str
    """A module of this package and a function in it."""
    analysis: bool = True
    """Whether it has a report, and so belongs in a study."""

    def run(self, session: "Session", options: Options) -> "Result":
        module, function = self.workflow.split(".")
        notes = session.begin()
        result: Result = getattr(import_module(f"lexfield.workflows.{module}"), function)(session, options)
        result.notes.extend(notes)
        return result


COMMANDS = {
    command.name: command
    for command in (
        Command("field", analyses.FieldOptions, "field.field"),
        Command("explain", analyses.ExplainOptions, "explain.explain"),
        Command("contrast", analyses.ContrastOptions, "contrast.contrast"),
        Command("compare", analyses.CompareOptions, "compare.compare"),
        Command("timeline", analyses.TimelineOptions, "timeline.timeline"),
        Command("structure", analyses.StructureOptions, "structure.structure"),
        Command("transfer", analyses.TransferOptions, "structure.transfer"),
        Command("stats", analyses.StatsOptions, "stats.stats"),
        Command("communities", analyses.CommunitiesOptions, "stats.communities"),
        Command("classes expand", classes.ExpandOptions, "class_growth.expand"),
        Command("classes benchmark", classes.BenchmarkOptions, "class_benchmark.benchmark"),
        Command("classes typicality", classes.TypicalityOptions, "typicality.typicality"),
        Command("run", loading.RunOptions, "study.run", analysis=False),
        Command("load", loading.LoadOptions, "load.load", analysis=False),
        Command("spaces", loading.SpacesOptions, "drop.list_spaces", analysis=False),
        Command("drop", loading.DropOptions, "drop.drop", analysis=False),
        Command("cypher", loading.CypherOptions, "server.cypher", analysis=False),
        Command("browser", loading.BrowserOptions, "server.browser", analysis=False),
        Command("server start", loading.StartOptions, "server.start", analysis=False),
        Command("server stop", loading.StopOptions, "server.stop", analysis=False),
        Command("server status", loading.StatusOptions, "server.status", analysis=False),
    )
}
