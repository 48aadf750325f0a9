// One saved field.
MATCH (field:LexfieldField {name: $name})
DETACH DELETE field
