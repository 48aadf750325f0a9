// Give a space's documents other metadata. A null removes a property, and what users added stays.
MATCH (document:LexfieldDocument {lexfield_key: $key})
SET document += $rows[document.lexfield_index]
