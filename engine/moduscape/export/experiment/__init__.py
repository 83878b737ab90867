"""An experiment's findings as files."""
