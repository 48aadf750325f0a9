"""Every command, by name. Importing this costs next to nothing."""

from lexfield.options import (
    analyses,
    atlas,
    audits,
    classes,
    compare,
    export,
    inspecting,
    loading,
    server,
    study,
    texts,
    uses,
)
from lexfield.options.command import Answers, Command

COMMANDS: dict[str, Command] = {
    declared.command.name: declared.command
    for module in (analyses, atlas, texts, uses, compare, audits, classes, study, inspecting, loading, export, server)
    for declared in vars(module).values()
    if isinstance(declared, type) and issubclass(declared, Answers) and "command" in vars(declared)
}
