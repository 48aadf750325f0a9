"""Arrays in, tables out. Nothing here reads a file or talks to a server."""
