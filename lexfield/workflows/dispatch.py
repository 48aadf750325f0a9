"""From a command's options to its workflow. Each is imported when it first runs, so that a command starts quickly."""

from lexfield.errors import NotLoadedYet
from lexfield.lexicon import terms
from lexfield.library import Library
from lexfield.options.analyses import (
    CommunitiesOptions,
    ExplainOptions,
    FieldOptions,
    StatsOptions,
    StructureOptions,
    TransferOptions,
)
from lexfield.options.atlas import AtlasOptions
from lexfield.options.audits import ContrastOptions, WeatOptions
from lexfield.options.base import Options
from lexfield.options.classes import BenchmarkOptions, ExpandOptions, ScoreOptions, TypicalityOptions
from lexfield.options.compare import CompareOptions
from lexfield.options.export import ExportOptions
from lexfield.options.inspecting import InspectOptions
from lexfield.options.loading import DropOptions, LoadOptions, SpacesOptions
from lexfield.options.server import BrowserOptions, CypherOptions, StartOptions, StatusOptions, StopOptions
from lexfield.options.texts import ChangesOptions, GroupsOptions, LinesOptions, TimelineOptions
from lexfield.options.uses import UsesOptions
from lexfield.results.base import Result


def answer(library: Library, options: Options) -> Result:
    """Run a command. On an empty local graph, what it needs of the defaults is loaded first."""
    with terms.recording() as read_as:
        try:
            result = _run_workflow(library, options)
        except NotLoadedYet as lacking:
            from lexfield.workflows.load import load_defaults

            notes = load_defaults(library, space=lacking.space)
            result = _run_workflow(library, options)
            result.notes[:0] = notes
    result.read_as[:] = dict.fromkeys(read_as)
    result.notes[:] = dict.fromkeys([*terms.read_as_notes(result.read_as), *result.notes])
    return result


def _run_workflow(library: Library, options: Options) -> Result:
    match options:
        case FieldOptions():
            from lexfield.workflows.field import field

            return field(library, options)
        case ExplainOptions():
            from lexfield.workflows.explain import explain

            return explain(library, options)
        case StatsOptions():
            from lexfield.workflows.stats import stats

            return stats(library, options)
        case CommunitiesOptions():
            from lexfield.workflows.stats import communities

            return communities(library, options)
        case StructureOptions():
            from lexfield.workflows.structure import structure

            return structure(library, options)
        case TransferOptions():
            from lexfield.workflows.structure import transfer

            return transfer(library, options)
        case AtlasOptions():
            from lexfield.workflows.atlas import atlas

            return atlas(library, options)
        case ContrastOptions():
            from lexfield.workflows.contrast import contrast

            return contrast(library, options)
        case WeatOptions():
            from lexfield.workflows.weat import weat

            return weat(library, options)
        case BenchmarkOptions():
            from lexfield.workflows.class_benchmark import benchmark

            return benchmark(library, options)
        case TypicalityOptions():
            from lexfield.workflows.typicality import typicality

            return typicality(library, options)
        case ExpandOptions():
            from lexfield.workflows.class_growth import expand

            return expand(library, options)
        case ScoreOptions():
            from lexfield.workflows.class_scores import score

            return score(library, options)
        case CompareOptions():
            from lexfield.workflows.compare import compare

            return compare(library, options)
        case InspectOptions():
            from lexfield.workflows.inspecting import inspect

            return inspect(options)
        case ExportOptions():
            from lexfield.workflows.export import export

            return export(library, options)
        case LoadOptions():
            from lexfield.workflows.load import load

            return load(library, options)
        case SpacesOptions():
            from lexfield.workflows.drop import list_spaces

            return list_spaces(library, options)
        case DropOptions():
            from lexfield.workflows.drop import drop

            return drop(library, options)
        case CypherOptions():
            from lexfield.workflows.server import cypher

            return cypher(library, options)
        case BrowserOptions():
            from lexfield.workflows.server import browser

            return browser(library, options)
        case StartOptions():
            from lexfield.workflows.server import start

            return start(library, options)
        case StopOptions():
            from lexfield.workflows.server import stop

            return stop(library, options)
        case StatusOptions():
            from lexfield.workflows.server import status

            return status(library, options)
        case GroupsOptions():
            from lexfield.workflows.groups import groups

            return groups(library, options)
        case ChangesOptions():
            from lexfield.workflows.changes import changes

            return changes(library, options)
        case LinesOptions():
            from lexfield.workflows.lines import lines

            return lines(library, options)
        case UsesOptions():
            from lexfield.workflows.uses import uses

            return uses(library, options)
        case TimelineOptions():
            from lexfield.workflows.timeline import timeline

            return timeline(library, options)
    raise TypeError(f"{type(options).__name__} belongs to no workflow")
