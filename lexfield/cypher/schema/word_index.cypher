// A word is found by its space and id.
CREATE INDEX lexfield_word IF NOT EXISTS FOR (word:Word) ON (word.space, word.id)
