// Put measures on a space's words, where Browser users can query them.
MATCH (word:LexfieldWord {lexfield_key: $key})
SET word += $rows[word.index]
