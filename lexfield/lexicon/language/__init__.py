"""What Lexfield knows of a language: its function words, inflections and scripts."""
