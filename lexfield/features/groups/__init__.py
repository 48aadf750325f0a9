"""The words near some seeds in groups of documents or in periods, and the lines behind them."""
