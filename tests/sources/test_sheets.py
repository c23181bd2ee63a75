import io
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from core.errors import InputError
from core.sheets import read_sheet, write_sheet

COLUMNS = [("name", "paper title"), "score"]


def rows(data):
    return [(row["name"], row["score"]) for row in read_sheet(data, COLUMNS)]


@pytest.mark.parametrize(
    "text",
    [
        'name,score\n"Walks, café",1.5\nRest,\n',
        "Score;Paper_Title\r\n1.5;Walks, café\r\n;Rest\r\n;\r\n",
        "Scores for January\n\n NAME \tnotes\tscore\nWalks, café\t\t1.5\n\nRest\n",
        '```csv\nname,score,note\n"Walks,\xa0café",1.5,"&amp;"\nRest\0,\n```',
        "sep=|\nname|score\n# checked\nWalks, café|1.5\nname|score\nRest|\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_sheets_as_people_save_them(text, encoding):
    assert rows(text.encode(encoding)) == [("Walks, café", "1.5"), ("Rest", "")]


def test_the_worksheet_with_the_columns_is_chosen():
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["name", "score"], [date(2024, 1, 2), 3.0]):
        sheet.append(row)
    book.save(saved := io.BytesIO())
    assert rows(saved.getvalue()) == [("2024-01-02", "3")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\n", "empty"),
        (b"name,mark\na,1", "no column named score. Its header seems to be: name, mark"),
        (b"name,score,Score\na,1,2", "two columns named score"),
        (b"name,score\na,1\nb,c,2", "Line 3 has 3 cells"),
        (b'name,score\n"a,1\nb,2', "Line 2 opens a quotation mark"),
        (b'sep="\na,1', "no column named"),
        (b"PK\x03\x04broken", "workbook is damaged"),
        (bytes(range(256)), "not a CSV"),
    ],
)
def test_a_fault_is_named_with_its_line(data, cause):
    with pytest.raises(InputError, match=cause):
        rows(data)


def test_formulas_are_written_as_text_and_numbers_as_numbers():
    assert write_sheet(["a", "b", "c"], [["=SUM(A1)", -2, "@x"]]) == "a,b,c\n'=SUM(A1),-2,'@x\n"


@given(st.text('ab=+-@,;"\n é', max_size=12).map(str.strip))
def test_what_is_written_is_read_back(cell):
    (row,) = read_sheet(write_sheet(["name", "score"], [[cell, 1]]).encode(), COLUMNS)
    assert row["name"] == cell
