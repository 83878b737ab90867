"""Draws docs/figure.png from an invented example: python -m scripts.readme_figure"""

from pathlib import Path

import vl_convert

import moduscape

ROOT = Path(__file__).parents[1]

if __name__ == "__main__":
    figure = moduscape.hits(ROOT / "assets/examples/experiment.tsv").draw()
    # Twice the width of a README, where a file at 600 dpi would only be slow.
    (ROOT / "docs/figure.png").write_bytes(vl_convert.svg_to_png(figure.svg, 2.4))
