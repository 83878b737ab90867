"""Where a table starts: the titles above it, and whether its first row is a heading."""

import re
from collections import Counter
from functools import cache
from itertools import zip_longest

from moduscape.data.parsing.gaps import is_no_name
from moduscape.data.parsing.numbers import looks_like_number, looks_missing, mostly_numbers
from moduscape.data.parsing.titles import NAMES, STATISTICS, Idea, read_title, title_key

Row = list[str]
Column = tuple[str, ...]

_COMMENT_MARKS = ("#", "!", "%", "//", "```")
_SAMPLE_ROWS = 30
_SAMPLE_COLUMNS = 50
_HEADING_IDEAS = (
    NAMES
    | (Idea.BAIT | Idea.PREY | Idea.END | Idea.MEMBER)
    | (Idea.PURIFICATION | Idea.CLUSTER | Idea.LIST | Idea.CLASS | Idea.SAMPLE | Idea.RELATION)
    | (Idea.P | Idea.RATIO | Idea.WEIGHT | Idea.SCORE)
)
# Short words, and these, may be genes or part of their names, so one alone proves nothing.
_DOUBTFUL = re.compile("(?!ids?|orfs?|hits?).{1,3}|start|head|tail|left|right|down|mist|diff|pint")
# Genes with a heading's word in their names: C9orf72, ORF6, ID3. Only ID1 beside ID2 is a title.
_GENE_LIKE = re.compile(r"(?<![a-wz])orf\d|^(ids?|hit|prob)\d$", re.IGNORECASE)
# What R, pandas and spreadsheets call columns that have no titles.
_STAND_IN = re.compile(
    r"((?:V|X|Var|Col(?:umna?|onne)?|Spalte|Field|Unnamed:|_c|(?-i:f))[ ._]?|\.\.\.|)(\d{1,9})",
    re.IGNORECASE,
)
_OVER_NUMBERS = STATISTICS | Idea.WEIGHT | Idea.SCORE
_LETTER_PAIRS = ("a b", "x y", "u v", "i j")
# Lists, prefixed identifiers and prose are data, whatever words they hold.
_NO_TITLE = re.compile(r"\||\w:[\w\"]|.{61}")


def find_start(rows: list[Row], lines: list[int], heading: bool | None) -> tuple[int, Row | None]:
    """How many of a file's first rows are titles, and the heading that follows them, if any."""
    plain = [row for row in rows if not _is_comment(row)] or rows
    counts, later = Counter(map(len, plain)), Counter(map(len, plain[len(plain) // 2 :]))
    width = max(later, key=lambda size: (later[size], counts[size], size))
    first = next((i for i, row in enumerate(rows) if not _is_title(row, width)), len(rows) - 1)
    if heading is False:
        return first, None

    @cache
    def below(index: int) -> list[Row]:
        following = rows[index + 1 :][:_SAMPLE_ROWS]
        return [row for row in following if not _is_comment(row) and row != rows[index]]

    def titles(index: int) -> Row:
        return _aligned(_unmarked(rows[index]), below(index))

    @cache
    def signs(index: int) -> int:
        return _evidence(titles(index), below(index))

    def may_be_above_heading(index: int) -> bool:
        row = rows[index]
        is_odd = len(row) != width or _is_title(row, width)
        near = range(index, min(first + 3, len(rows) - 1))
        is_cut_off = any(lines[i + 1] > lines[i] + 1 for i in near)
        # Names for groups of columns have gaps between them, or read like a heading themselves.
        is_groups = index == first and ("" in row[1:] or signs(index) > 0)
        return is_odd or is_cut_off or (is_groups and not any(map(looks_like_number, row)))

    last = first
    while last < min(first + _SAMPLE_ROWS, len(rows) - 1) and may_be_above_heading(last):
        last += 1
    # A heading may be marked as a comment, and is then the last of them.
    marked = [i for i in range(max(first - 1, 0), last + 1) if _is_comment(rows[i])]
    marked = [i for i in marked if len(titles(i)) >= width]
    unmarked = [i for i in range(first + 1, last + 1) if below(i) and not _is_title(rows[i], width)]
    candidates = [first, *marked, *(i for i in unmarked if len(rows[i]) >= width - 1)]
    evidence = {i: signs(i) for i in candidates}
    if any(evidence.values()):
        # A sentence can hold as many heading words, but seldom has the table's width.
        best = max(
            candidates, key=lambda i: evidence[i] / (1 + abs(len(titles(i)) - width) / width)
        )
        return best, titles(best)
    if first - 1 in marked and len(titles(first - 1)) == width > 1:
        return first - 1, titles(first - 1)
    return first, titles(first) if heading else None


def _is_comment(row: Row) -> bool:
    return row[0].startswith(_COMMENT_MARKS) and not is_no_name(row[0])


def _is_title(row: Row, width: int) -> bool:
    is_sentence = len(row) == 2 < width and row[0].count(" ") > 1
    return _is_comment(row) or is_sentence or (width > 1 and sum(map(bool, row)) == 1)


def _unmarked(row: Row) -> Row:
    if not _is_comment(row):
        return row
    first = row[0].lstrip("#!%/ ")
    return [first, *row[1:]] if first else row[1:]


def _aligned(row: Row, below: list[Row]) -> Row:
    """R writes no title over its row names."""
    if len(row) < 2 or max(map(len, below), default=0) != len(row) + 1:
        return row
    names, *columns = zip_longest(*below, fillvalue="")
    # Every row has a name, but a heading's second row has none.
    if not names[0] and not any(map(looks_like_number, below[0])):
        return row
    if min(map(len, below)) <= len(row):
        # Rows that end in empty cells are shorter, but a name with a comma makes one longer too.
        is_titled = read_title(row[0]).has(Idea.SYMBOL | Idea.PROTEIN)
        is_numbered = all(map(str.isdecimal, names)) and not mostly_numbers(columns[0])
        return ["", *row] if is_titled and is_numbered and len(row) > 3 else row
    named = not mostly_numbers(names) and mostly_numbers(columns[0])
    return ["", *row] if named or _are_row_names(names, columns, row) else row


def _are_row_names(names: Column, columns: list[Column], titles: Row) -> bool:
    """The other reading is a last column without a title, which is mostly a weight."""
    if len(set(names)) < len(names):
        return False
    if names in columns or (len(names) > 1 and names == tuple(map(str, range(1, len(names) + 1)))):
        return True
    numeric = [mostly_numbers(column) for column in columns[:_SAMPLE_COLUMNS]]
    measures = [i for i in range(len(numeric)) if read_title(titles[i]).has(_OVER_NUMBERS)]
    if all(map(str.isdecimal, names)) and (0 in measures or not all(numeric)):
        return True
    return any(i and numeric[i] > numeric[i - 1] for i in measures)


def _heading_words(cell: str) -> set[str]:
    return {words for words, ideas in read_title(cell).phrases if ideas & _HEADING_IDEAS}


def _are_stand_ins(row: Row, below: list[Row]) -> bool:
    """Titles that only count the columns, as V1, V2, above names of another sort."""
    first = int(row[:1] == [""])
    found = [match for title in row[first:] if (match := _STAND_IN.fullmatch(title))]
    if not below or not found or len(found) < len(row) - first:
        return False
    prefix, start = found[0][1], int(found[0][2])
    counted = [f"{prefix}{start + n}" for n in range(len(found))]
    # A frame that R has cut down keeps its columns' titles.
    is_counted = (start <= 1 and row[first:] == counted) or {m[1] for m in found} == {"V"}
    cells = [cell for other in below for cell in other[first : first + 2]]
    recurs = any((match := _STAND_IN.fullmatch(cell)) and match[1] == prefix for cell in cells)
    return is_counted and not recurs and bool(prefix or len(found) > 1)


def _tops_a_matrix(row: Row, below: list[Row]) -> bool:
    """The names across the top recur down the side, whatever stands in the corner."""
    if len(below) < 2 or len(row) < 3 or any(map(looks_like_number, row)):
        return False
    pairs = zip(row[1:], below, strict=False)
    return all(title_key(t) == title_key(r[0]) and mostly_numbers(r[1:]) for t, r in pairs)


def _evidence(row: Row, below: list[Row]) -> int:
    """How many signs there are that the row is a heading; 0 if they are too few."""
    row, below = row[:_SAMPLE_COLUMNS], [other[:_SAMPLE_COLUMNS] for other in below]
    seen = {cell for other in below for cell in other}
    has_corner = row[:1] == [""] and all(row[1:]) and all(other[0] for other in below)
    is_numbered = row == [str(n) for n in range(len(row))] and "." in "".join(seen)
    is_lettered = " ".join(row).lower() in _LETTER_PAIRS and all(len(cell) > 1 for cell in seen)
    by_shape = bool(below) and (is_lettered or (len(row) > 2 and (has_corner or is_numbered)))
    by_shape |= _are_stand_ins(row, below) or _tops_a_matrix(row, below)

    is_pair = len(row) > 1 and row[0].endswith("1") and row[1] == f"{row[0][:-1]}2"
    known = doubtful = over_numbers = 0
    for index, title in enumerate(row):
        if looks_missing(title) or looks_like_number(title):
            continue
        column = [other[index] for other in below if index < len(other)]
        # Far out among long lines of names, one Entrez id may be all that is below.
        is_over_numbers = 2 * len(column) > len(below) and mostly_numbers(column)
        # MAGeCK's neg|fdr is a title, though it looks like a list.
        if _NO_TITLE.search(title) and not (is_over_numbers and read_title(title).has(STATISTICS)):
            continue
        over_numbers += is_over_numbers
        words = _heading_words(title) if is_pair or not _GENE_LIKE.search(title) else set()
        if sure := {word for word in words if not _DOUBTFUL.fullmatch(word)}:
            # A word that recurs further down is part of the names, as in node1, node2, node3.
            further = column[:8] or [other[0] for other in below[:8]]
            known += bool(sure.difference(*map(_heading_words, further)))
        else:
            doubtful += len(title) > 1 and title.lower() in words

    filled = [title for title in row if title]
    if numbers := sum(map(looks_like_number, filled)):
        # Time points or doses, as in: gene, 0, 10, 20.
        is_heading = known and (over_numbers or numbers == len(filled) - 1 > 1)
    else:
        by_words = known >= min(2, len(filled) / 2) or known + doubtful >= 2
        is_heading = by_words or (over_numbers and (known or seen.isdisjoint(filled)))
    return by_shape + known + doubtful + over_numbers if is_heading or by_shape else 0
