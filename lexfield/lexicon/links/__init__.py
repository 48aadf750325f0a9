"""What a dictionary says of a field: the seeds' senses, each word's link, and its verdict."""
