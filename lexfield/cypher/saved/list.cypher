// Every saved field, or every finding.
MATCH (saved:<label>)
RETURN properties(saved) AS saved
ORDER BY saved.name
