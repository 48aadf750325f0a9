"""Tables in; text, figures and HTML out."""
