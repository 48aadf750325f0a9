"""The words whose contexts changed most."""
