"""How a result is shown: as text, JSON, CSV, figures and a page."""
