"""The network figure: a `Subject` says what to draw, a `Layout` where, and one SVG shows it."""
