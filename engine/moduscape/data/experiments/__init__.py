"""Any experiment's table, read as comparisons and matched to a network."""
