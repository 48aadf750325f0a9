// One saved field or finding.
MATCH (saved:<label> {name: $name})
DETACH DELETE saved
