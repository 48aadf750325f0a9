// Give a space's documents other metadata. A null removes a property, and what users added stays.
MATCH (document:<documents>)
SET document += $rows[document.lexfield_index]
