// Every lemma.
MATCH (lemma:LexfieldLemma)
RETURN collect([lemma.id, lemma.proper, coalesce(lemma.forms, [])]) AS rows
