"""Every command, by name. Importing this costs next to nothing."""

from lexfield.options import data_options, field_options, list_options, text_options
from lexfield.options.base import Command, CommandOptions

COMMANDS: dict[str, Command] = {
    declared.command.name: declared.command
    for module in (field_options, text_options, list_options, data_options)
    for declared in vars(module).values()
    if isinstance(declared, type) and issubclass(declared, CommandOptions) and "command" in vars(declared)
}
