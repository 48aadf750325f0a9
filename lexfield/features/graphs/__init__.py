"""The shape of whole graphs, and of a field within one."""
