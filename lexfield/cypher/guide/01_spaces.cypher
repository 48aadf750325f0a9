// What is loaded?
// The arrows lead to questions that only the graph answers. They use the manual's spaces minilm, novels and un. Put your own names and words in their first lines.
MATCH (space:Space)
RETURN space.name AS name, space.size AS words, space.counts AS `has USES`, space.wordnet AS wordnet
ORDER BY name
