// The relationships of some of Lexfield's nodes, by type and property names, and whether they are as Lexfield makes them.
MATCH (node:<label>) WHERE all(name IN keys($having) WHERE node[name] = $having[name])
CALL (node) {
  MATCH (node)-[near]->(other)
  RETURN near, node AS source, other AS target
  UNION ALL
  MATCH (node)<-[near]-(other) WHERE none(label IN labels(other) WHERE label IN $counted)
  RETURN near, other AS source, node AS target
}
WITH near, CASE type(near)
  WHEN 'NEAR' THEN source:<words> AND target:<words> AND <our_near>
  WHEN 'IN_SPACE' THEN (source:<words> OR source:<documents>) AND target:LexfieldSpace AND target.key = $key
  WHEN 'SPELLS' THEN source:<words> AND source.text = target.text
    AND any(label IN labels(target) WHERE label STARTS WITH 'LexfieldLemma')
  WHEN 'RANKS' THEN source:LexfieldField AND target:<words> AND source.space_key = $key
    AND near.embedding_rank IS NOT NULL
  WHEN 'RESERVES' THEN source:LexfieldSpace AND (target:LexfieldReserve OR target:LexfieldCopies)
END AS ours
RETURN type(near) AS type, coalesce(ours, false) AS ours, keys(near) AS properties, count(*) AS count
