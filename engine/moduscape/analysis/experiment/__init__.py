"""Which modules of a whole network an experiment points to."""
