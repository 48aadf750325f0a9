// Every corpus space whose text could be had has it now.
MATCH (graph:Lexfield)
SET graph.schema_version = 3
