"""The templates of the reports, which escape all that they are given."""

import math

import jinja2

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("moduscape.export"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["grouped"] = "{:,}".format
# A merged cluster has no q.
TEMPLATES.filters["probability"] = lambda value: (
    "–" if math.isnan(value) else f"{value:.2g}" if value else "< 1e-300"
)
