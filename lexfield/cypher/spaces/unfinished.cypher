// What interrupted loads, replacements and drops left behind.
MATCH (space:LexfieldSpace {complete: false})
RETURN space.key AS key, space.name AS name, space.series AS series, space.fingerprint AS fingerprint,
       space.source AS source
