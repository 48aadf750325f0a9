"""What each command returns: its numbers, and how they are told as text, tables and figures."""
