"""One module for each of the users' jobs. Each joins loaders, store and analysis, and returns a result."""
