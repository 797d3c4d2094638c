"""Sources of rules, and the lexical resources behind them."""
