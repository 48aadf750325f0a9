"""Loading, inspecting, exporting and dropping data, and reaching the server."""
