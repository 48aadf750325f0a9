"""From a command's options to its feature. Each is imported when it first runs, so that a command starts quickly."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from lexfield.errors import NotLoadedYet
from lexfield.lexicon import terms
from lexfield.library import Library
from lexfield.notes import collecting
from lexfield.options.base import CommandOptions
from lexfield.options.common import SavesFinding
from lexfield.output.result import Result

FUNCTIONS = {
    "atlas": "atlas.atlas:atlas",
    "changes": "changes.changes:changes",
    "classes benchmark": "classes.benchmark:benchmark",
    "classes typicality": "classes.benchmark:typicality",
    "classes expand": "classes.expand:expand",
    "classes score": "classes.score:score",
    "spaces": "data.drop:list_spaces",
    "drop": "data.drop:drop",
    "export": "data.export:export",
    "inspect": "data.inspection:inspect",
    "load": "data.load:load",
    "cypher": "data.server:cypher",
    "browser": "data.server:browser",
    "server start": "data.server:start",
    "server stop": "data.server:stop",
    "server status": "data.server:status",
    "contrast": "dimensions.contrast:contrast",
    "weat": "dimensions.weat:weat",
    "compare": "field.compare:compare",
    "explain": "field.explain:explain",
    "field": "field.field:field",
    "stats": "graphs.stats:stats",
    "communities": "graphs.stats:communities",
    "structure": "graphs.structure:structure",
    "transfer": "graphs.structure:transfer",
    "collocates": "groups.collocate_list:collocates",
    "groups": "groups.groups:groups",
    "lines": "groups.lines:lines",
    "timeline": "groups.timeline:timeline",
    "uses": "uses.uses:uses",
}
"""The module and the function that answer each command, given the library and its options."""


def answer(library: Library, options: CommandOptions) -> Result:
    """Run a command. On an empty local graph, what it needs of the defaults is loaded first."""
    with collecting() as told:
        try:
            result = _run(library, options)
        except NotLoadedYet as lacking:
            from lexfield.features.data.load import load_defaults

            load_defaults(library, space=lacking.space)
            result = _run(library, options)
    result.read_as[:] = dict.fromkeys(told.read_as)
    result.notes[:] = dict.fromkeys([*terms.read_as_notes(result.read_as), *told.notes])
    return result


def _run(library: Library, options: CommandOptions) -> Result:
    result = function_of(options.command.name)(library, options)
    if isinstance(options, SavesFinding) and options.save:
        from lexfield.features.data.saved_finding import save_finding

        save_finding(library, options, result)
    return result


def function_of(command: str) -> Callable[[Library, Any], Result]:
    module, name = FUNCTIONS[command].split(":")
    function: Callable[[Library, Any], Result] = getattr(import_module(f"lexfield.features.{module}"), name)
    return function
