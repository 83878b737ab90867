import codecs
import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from moduscape.core.errors import InputError, LimitError
from moduscape.export import sheets
from moduscape.export.tables import table_bytes
from tests.export.samples import ODD_NAMES

texts = st.text(st.sampled_from("a1 =+-@\"',\t\r\nβ"), min_size=1) | st.text(min_size=1)


def rows_of(content, separator):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), ""), delimiter=separator))


def workbook_of(table):
    return openpyxl.load_workbook(io.BytesIO(table_bytes(table, ".xlsx")))


@given(st.lists(st.tuples(texts, st.floats(allow_nan=False))))
def test_tsv_keeps_every_name_and_number_exactly(rows):
    heading, *read = rows_of(table_bytes(pd.DataFrame(rows, columns=["a", "b"]), ".tsv"), "\t")
    assert heading == ["a", "b"]
    assert [(name, float(number)) for name, number in read] == rows


@given(st.lists(texts, min_size=1), texts)
def test_no_csv_cell_is_a_formula(names, title):
    table = pd.DataFrame({f"={title}": names, "number": -1.5})
    rows = rows_of(table_bytes(table, ".csv"), ",")
    for (cell, _), name in zip(rows, [f"={title}", *names], strict=True):
        assert cell in (name, f"'{name}")
        assert not cell.lstrip(" \t\r\n").startswith(tuple("=+-@"))
    assert rows[1][1] == "-1.5"


def test_csv_tells_excel_of_utf8_only_where_it_matters():
    assert table_bytes(pd.DataFrame({"a": ["TP53"]}), ".csv") == b"a\nTP53\n"
    assert table_bytes(pd.DataFrame({"a": ["β"]}), ".csv").startswith(codecs.BOM_UTF8)


def test_missing_values_are_empty_and_mixed_columns_are_written():
    table = pd.DataFrame(
        {"n": pd.array([1, None], "Int64"), "x": [np.nan, 0.5], "any": [None, 3], "mix": ["a", 2]}
    )
    assert table_bytes(table, ".tsv") == b"n\tx\tany\tmix\n1\t\t\ta\n\t0.5\t3\t2\n"
    assert list(workbook_of(table).active.values)[1:] == [(1, None, None, "a"), (None, 0.5, 3, 2)]


def test_names_in_a_workbook_are_string_cells():
    sheet = workbook_of(pd.DataFrame({"=name": ODD_NAMES})).active
    cells = sheet["A"]
    assert [cell.value for cell in cells] == ["=name", *ODD_NAMES]
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}
    assert sheet.freeze_panes == "A2"


def test_a_long_table_goes_on_in_further_sheets(monkeypatch):
    monkeypatch.setattr(sheets, "MOST_ROWS", 2)
    workbook = workbook_of(pd.DataFrame({"n": range(5)}))
    assert {sheet.title: [row[0] for row in sheet.values] for sheet in workbook} == {
        "Table": ["n", 0, 1],
        "Table (2)": ["n", 2, 3],
        "Table (3)": ["n", 4],
    }


@pytest.mark.parametrize("text", ["x" * 40_000, "🧬" * 17_000], ids=["letters", "pairs"])
def test_a_cell_past_excels_limit_says_that_it_was_cut(text):
    value = workbook_of(pd.DataFrame({"genes": [text]})).active["A2"].value
    assert value.endswith("Excel holds no more in a cell]")
    assert 32_700 < len(value.encode("utf-16-le")) / 2 <= 32_767


def test_a_p_too_small_for_excel_is_not_shown_as_zero():
    table = pd.DataFrame({"p": [0.0, 1e-320], "neg_log10_p": [484.88, 320.0]})
    for (p, logarithm), expected in zip(workbook_of(table).active[2:3], (484.88, 320), strict=True):
        assert (p.value, p.number_format.split(";")[2]) == (0, '"<1E-307"')
        assert logarithm.value == expected


def test_a_column_called_p_that_holds_logarithms_is_left_alone():
    assert workbook_of(pd.DataFrame({"p": [-3.5]})).active["A2"].value == -3.5


def test_what_cannot_be_written_is_refused():
    with pytest.raises(InputError, match=r"\.docx"):
        table_bytes(pd.DataFrame({"a": [1]}), ".docx")
    with pytest.raises(LimitError, match="columns"):
        table_bytes(pd.DataFrame(np.zeros((1, 16_385))), ".xlsx")


@given(st.lists(st.text(max_size=12) | st.sampled_from(["_x0041_", "_x005F_x0041_", "{0}", " a "])))
def test_any_text_in_a_sheet_is_read_back_as_it_was(texts):
    table = pd.DataFrame({"row": range(len(texts)), "text": pd.Series(texts, dtype=object)})
    file = io.BytesIO(table_bytes(table, ".xlsx"))
    book = CalamineWorkbook.from_filelike(file)
    rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert rows[1:] == [*map(list, enumerate(texts))]
