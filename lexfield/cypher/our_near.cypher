// Lexfield's own NEAR edges from a `word` to an `other` stay in one space, and have a rank, and a weight that follows
// from their cosine. This fills the slot of its name.
(other.lexfield_key = word.lexfield_key AND near.rank IS NOT NULL AND abs(near.weight - acos(-near.cosine)) < 1e-9)
