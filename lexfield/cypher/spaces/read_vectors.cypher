// Some of a space's vectors.
MATCH (word:<label>) WHERE $start <= word.index < $end
RETURN word.vector AS vector
ORDER BY word.index
