// Put measures on a space's words, where Browser users can query them.
MATCH (word:<label>)
SET word += $rows[word.index]
