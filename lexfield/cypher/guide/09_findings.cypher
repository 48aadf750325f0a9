// Which words do several of my findings name?
// First add --save NAME to groups, timeline, changes or contrast. The role is the table that has the word. Leads are left out here, since they are no findings.
MATCH (finding:Finding)-[names:NAMES]->(word:Word) WHERE NOT names.role IN ['seeds', 'versus', 'leads']
WITH word.id AS word, count(DISTINCT finding) AS findings, collect(DISTINCT finding.name + ': ' + names.role) AS roles
WHERE findings > 1
RETURN word, findings, roles
ORDER BY findings DESC, word
