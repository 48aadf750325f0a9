// The relationships of some of a wordnet's nodes, by type and property names, and whether Lexfield made them.
MATCH (node:<label>) WHERE $key IS NULL OR node.key = $key
CALL (node) {
  MATCH (node)-[edge]->(other)
  RETURN edge, edge.lexfield = true AND (other:<synset> OR other:<lemma>) AS ours
  UNION ALL
  MATCH (node)<-[edge]-(other) WHERE NOT (other:<synset> OR other:<lemma>)
  RETURN edge, type(edge) = 'SPELLS' AND other.text IN [node.text, replace(replace(node.text, '-', ''), '_', '')]
    AND other:LexfieldWord AND other.lexfield_key IN $spelling AS ours
}
RETURN type(edge) AS type, coalesce(ours, false) AS ours, keys(edge) AS properties, count(*) AS count
