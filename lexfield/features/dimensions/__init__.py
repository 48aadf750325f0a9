"""Words between two poles: `contrast` and `weat`."""
