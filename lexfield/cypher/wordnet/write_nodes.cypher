// One batch of synsets, or of lemmas.
UNWIND $rows AS row
CREATE (:<public>:<own> <properties>)
