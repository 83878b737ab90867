"""An SVG as a file of any kind, at the size that it states in millimetres."""

import re

from moduscape.plots.drawing.sizes import POINTS_A_MM

PNG_DPI = 600
_PAGE = '<!doctype html>\n<meta charset="utf-8">\n<title>Moduscape figure</title>\n'


def drawing_bytes(svg: str, extension: str) -> bytes:
    if extension in (".svg", ".html"):
        return (_PAGE * (extension == ".html") + svg).encode()
    import vl_convert

    # The converter makes a point of each pixel.
    svg = re.sub(r'([\d.]+)mm"', lambda mm: f'{float(mm[1]) * POINTS_A_MM:.3f}"', svg, count=2)
    if extension == ".pdf":
        return vl_convert.svg_to_pdf(svg)
    return vl_convert.svg_to_png(svg, ppi=PNG_DPI)
