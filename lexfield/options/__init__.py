"""Every command's options, written once. The command line, the Python API and study files are all built on these."""
