// The relationships of some of Lexfield's nodes, by type and property names, and whether they are as Lexfield makes them.
// One from a word or a document of the space `$within` is counted from its source alone.
MATCH (node:<label>) WHERE all(name IN keys($having) WHERE node[name] = $having[name])
CALL (node) {
  MATCH (node)-[near]->(other)
  RETURN near, node AS word, other
  UNION ALL
  MATCH (node)<-[near]-(word)
  WHERE NOT coalesce(word.lexfield_key = $within AND word:LexfieldWord|LexfieldDocument, false)
  RETURN near, word, node AS other
}
WITH near, word AS source, other AS target, word, other
WITH near, CASE type(near)
  WHEN 'NEAR' THEN source:LexfieldWord AND target:LexfieldWord AND <our_near>
  WHEN 'USES', 'COLLOCATES', 'NEXT' THEN near.lexfield = true AND source:LexfieldWord|LexfieldDocument
    AND target:LexfieldWord
  WHEN 'IN_SPACE' THEN source:LexfieldWord|LexfieldDocument AND target:LexfieldSpace AND target.key = source.lexfield_key
  WHEN 'SPELLS' THEN source:LexfieldWord
    AND source.text IN [target.text, replace(replace(target.text, '-', ''), '_', '')]
    AND any(label IN labels(target) WHERE label STARTS WITH 'LexfieldLemma')
  WHEN 'RANKS' THEN source:LexfieldField AND target:LexfieldWord AND source.space_key = target.lexfield_key
    AND near.embedding_rank IS NOT NULL
  WHEN 'NAMES' THEN source:LexfieldFinding AND target:LexfieldWord AND target.lexfield_key IN source.space_keys
    AND near.role IS NOT NULL AND near.word = target.id
  WHEN 'RESERVES' THEN source:LexfieldSpace AND (target:LexfieldReserve OR target:LexfieldCopies)
END AS ours
RETURN type(near) AS type, coalesce(ours, false) AS ours, keys(near) AS properties, count(*) AS count
