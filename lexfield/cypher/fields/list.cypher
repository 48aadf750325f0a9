// Every saved field.
MATCH (field:LexfieldField)
RETURN field.name AS name, field.space AS space, field.space_key AS space_key, field.seeds AS seeds,
       field.settings AS settings, field.rules AS rules
ORDER BY name
