"""A field for every word of a space: the schedule of that work, and what it leaves unexplained."""
