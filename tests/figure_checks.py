"""What can be wrong with a figure, read from its SVG alone."""

import itertools
from xml.etree import ElementTree

import numpy as np
from scipy.spatial import Delaunay

SVG = "{http://www.w3.org/2000/svg}"
# Each text's box in the picture's own units, and the paper's.
TEXT_BOXES = """() => ["text", ".paper"].map((kind) => [...document.querySelectorAll(kind)]
    .map((each) => each.getBBox()).map((b) => [b.x, b.y, b.x + b.width, b.y + b.height]))"""


def groups(root, kind):
    return [g for g in root.iter(f"{SVG}g") if kind in g.get("class", "").split()]


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def centre(group):
    circle = group.find(f"{SVG}circle")
    return float(circle.get("cx")), float(circle.get("cy"))


def overlapping(boxes):
    """How many pairs of (left, top, right, bottom) share some area."""
    low, high = np.hsplit(np.reshape(boxes, (-1, 4)), 2)
    shared = np.minimum(high[:, None], high) - np.maximum(low[:, None], low)
    return int(np.triu((shared > 0).all(axis=2), 1).sum())


def label_faults(page, svg):
    """By a browser: the pairs of texts that overlap, and the texts that leave the paper."""
    page.set_content(svg)
    # At this size, a line's height is not rounded to a coarse pixel.
    page.evaluate("document.querySelector('svg').style = 'width: 8000px; height: auto'")
    boxes, [paper] = map(np.array, page.evaluate(TEXT_BOXES))
    outside = (boxes[:, :2] < paper[:2]) | (boxes[:, 2:] > paper[2:])
    return overlapping(boxes), int(outside.any(axis=1).sum())


def misplaced(svg):
    """How many proteins lie inside another module's outline, and how many outside their own."""
    root = ElementTree.fromstring(svg)
    proteins = groups(root, "protein")
    centres, foreign, strayed = np.reshape([*map(centre, proteins)], (-1, 2)), 0, 0
    for module in groups(root, "module"):
        for outline in module.findall(f"{SVG}polygon[@class='outline']"):
            corners = [pair.split(",") for pair in outline.get("points").split()]
            inside = Delaunay(np.array(corners, float)).find_simplex(centres) >= 0
            is_own = np.array([each in list(module) for each in proteins])
            foreign += int((inside & ~is_own).sum())
            strayed += int((is_own & ~inside).sum())
    return foreign, strayed


def crossings(starts, ends):
    """Of straight lines between complex points. Lines that meet at an end do not cross."""

    def sides(a, b, c, d):
        return ((b - a).conj() * (c - a)).imag * ((b - a).conj() * (d - a)).imag < -1e-12

    count = 0
    for rows in itertools.batched(range(len(starts)), 100, strict=False):
        a, b = starts[[*rows], None], ends[[*rows], None]
        count += int((sides(a, b, starts, ends) & sides(starts, ends, a, b)).sum())
    return count // 2
