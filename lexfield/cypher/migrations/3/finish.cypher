// Every corpus space whose text could be had has it now. A user's property `counts` on a space moves to `own_counts`.
CALL () {
  MATCH (space:LexfieldSpace)
  SET space.own_counts = coalesce(space.counts, space.own_counts), space.counts = false
}
MATCH (graph:Lexfield)
SET graph.schema_version = 3
