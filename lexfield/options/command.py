"""How a class of options becomes a command: of the shell, of the API and of study files."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from lexfield.options.base import Options

Answer_co = TypeVar("Answer_co", covariant=True)
Declared = TypeVar("Declared", bound="type[Answers[Any]]")


@dataclass(frozen=True)
class Command:
    name: str
    options: "type[Answers[Any]]"
    analysis: bool
    """Whether it has a report, and so belongs in a study."""


class Answers(Options, Generic[Answer_co]):
    """The options of a whole command, which answers with this kind of result."""

    command: ClassVar[Command]


def command(name: str, *, analysis: bool = True) -> Callable[[Declared], Declared]:
    """Declare a class of options to be a command."""

    def declare(options: Declared) -> Declared:
        options.command = Command(name, options, analysis)
        return options

    return declare
