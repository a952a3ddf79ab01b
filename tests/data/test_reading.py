"""The same table, saved in the ways that people save it."""

import gzip
import io
import json

import openpyxl
import pandas as pd
import pytest

from treeviz.data import limits
from treeviz.data.errors import DataError
from treeviz.data.reading import read_pasted, read_table

CLEAN = """\
city,day,größe,member
Zürich,2024-01-31,1234.5,true
São Paulo,2024-02-01,,false
Zürich,2024-02-13,-7.25,true
Málaga,2024-03-04,12,false
"""
HEADER, BODY = CLEAN.split("\n", 1)
FRAME = pd.DataFrame(
    {
        "city": pd.Categorical(["Zürich", "São Paulo", "Zürich", "Málaga"]),
        "day": pd.to_datetime(["2024-01-31", "2024-02-01", "2024-02-13", "2024-03-04"]),
        "größe": [1234.5, None, -7.25, 12],
        "member": [True, False, True, False],
    }
)
RECORDS = json.loads(FRAME.to_json(orient="records", date_format="iso"))
ARFF = "% about\n@RELATION r\n@attribute city string\n@attribute day date\n"
ARFF += "@attribute 'größe' real\n@attribute member string\n@data\n% rows\n"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


ROWS = [list(FRAME), *FRAME.astype(object).where(FRAME.notna(), None).to_numpy().tolist()]
SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "continental": CLEAN.replace(",", ";").replace("1234.5", "1.234,5").replace("7.25", "7,25"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "decomposed accents": CLEAN.replace("ü", "u\u0308").replace("ö", "o\u0308"),
    "gzip": gzip.compress(CLEAN.encode()),
    "padded": CLEAN.replace(",", " , ").replace("-7.25", '"-7.25"'),
    "title": "Members\nExported,2024-05-01\n\n" + CLEAN,
    "comment": "# one, two, three, four, five\n" + CLEAN,
    "empty rows and columns": "".join(f",{line},,\n,,,,,,\n" for line in CLEAN.splitlines()),
    "units": f"{HEADER}\n,,cm,-\n{BODY}",
    "total and footnote": CLEAN + "Total,,1239.25,\n\nSource: our records\n",
    "joined files": CLEAN.replace("Málaga", f"{HEADER}\nMálaga"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "json": json.dumps(RECORDS, indent=1),
    "json in a wrapper": json.dumps({"count": 4, "results": RECORDS}),
    "json lines": "\n".join(map(json.dumps, RECORDS)),
    "json columns": FRAME.to_json(date_format="iso"),
    "arff": ARFF + BODY.replace(",,", ",?,").replace("São Paulo", "'São Paulo'"),
    "parquet": FRAME.to_parquet(),
    "excel": workbook(Notes=[["About"], ["Ask Ann"]], Data=[["Members"], [], *ROWS]),
}


@pytest.mark.parametrize("how", SAVED)
def test_any_way_of_saving_gives_the_clean_table(how):
    data = SAVED[how].encode() if isinstance(SAVED[how], str) else SAVED[how]
    pd.testing.assert_frame_equal(read_table(data).frame, FRAME)


@pytest.mark.parametrize("how", ["continental", "windows", "title", "excel", "total and footnote"])
def test_a_note_holds_the_keyword_that_repeats_it(how):
    data = SAVED[how].encode() if isinstance(SAVED[how], str) else SAVED[how]
    assumed = {note.keyword: note.value for note in read_table(data).notes if note.keyword}
    assert "header" in assumed
    pd.testing.assert_frame_equal(read_table(data, **assumed).frame, FRAME)


def test_paths_files_and_pasted_text(tmp_path):
    path = tmp_path / "members.csv"
    path.write_bytes(CLEAN.encode())
    shares = []
    table = read_table(path, progress=lambda share, _: shares.append(share))
    assert (table.name, shares, shares[-1]) == ("members.csv", sorted(shares), 1)
    assert table.digest == read_table(io.StringIO(CLEAN)).digest == read_pasted(CLEAN).digest
    with pytest.raises(DataError, match="no rows"):
        read_pasted(str(path))
    with pytest.raises(DataError, match="No such file"):
        read_table(tmp_path / "other.csv")


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (BODY, ["column 1", "column 2", "column 3", "column 4"], 4),
        ("a,x\nb,y\na,y\nb,x\n", ["column 1", "column 2"], 4),
        ("sky,play\nsun,no\nrain,yes\n", ["sky", "play"], 2),
        ("land,2019,2020\nPeru,5,8\nChad,7,3\n", ["land", "2019", "2020"], 2),
        ("0,1,2\n5.5,3,1\n4.5,2,0\n", ["0", "1", "2"], 2),
        (",a,a,a.1\n1,2,3,4\n", ["column 1", "a", "a.2", "a.1"], 1),
        ("a b\nr1 1 2\nr2 3 4\nr3 3 4\nr4 3 4\nr5 1 1\n", ["column 1", "a", "b"], 5),
        ("x   y\n1.5  2\n 3   4\n", ["x", "y"], 2),
        ("full name\nAnn Lee\nBo Ek\n", ["full name"], 2),
        ("a,b,c,d\n1,,,\n2,,,\n3,,,\n", ["a", "b", "c", "d"], 3),
        ("Report,2024\na,b\n1,2\n3,4\n", ["a", "b"], 2),
        ("By,Ann\nFor,Sales\n\na,b\nx,1\nz,2\nq,3\n", ["a", "b"], 3),
        (",a\n0,1.5\n1,2.5\n", ["column 1", "a"], 2),
        ("a,,,d\n1,2,3,4\n1,2,3,6\n2,3,4,7\n", ["a", "column 2", "column 3", "d"], 3),
        ("# sold,kind\n1,x\n2,y\n", ["# sold", "kind"], 2),
        ("1;2,5\n3;4,5\n", ["column 1", "column 2"], 2),
    ],
)
def test_the_header_is_found(text, names, rows):
    frame = read_pasted(text).frame
    assert (list(frame), len(frame)) == (names, rows)


def test_awkward_names_and_labels_are_kept():
    names = ["R&D <5%", 'size 6"', "dir\\name", "cost_$_to_$", "<=50K", "![i](x)", "=1+1", "年齢"]
    frame = read_pasted(pd.DataFrame([names[::-1]], columns=names).to_csv(index=False)).frame
    assert (list(frame), list(frame.iloc[0])) == (names, names[::-1])


def test_keywords_overrule_the_guesses():
    assert read_pasted(CLEAN, header=0).frame.shape == (5, 4)
    assert read_pasted(CLEAN, skip_rows=[2]).frame.shape == (3, 4)
    assert len(read_pasted(SAVED["units"], skip_rows=[]).frame) == 5
    assert read_pasted("a:b\n1:2\n", separator=":").frame.shape == (1, 2)
    assert list(read_pasted('a,b\n"x,1\ny,2\n', quote="").frame["a"]) == ['"x', "y"]
    assert list(read_table(SAVED["excel"], sheet="Notes").frame) == ["About"]
    assert "Zьrich" in list(read_table(SAVED["windows"], encoding="cp1251").frame["city"])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("odd", ["7,x", '7,"x,y"', '7,"x\ny"', "7", "7,x,,", "\n7,x"])
def test_a_long_file_loses_no_row(odd, end):
    lines = ["Title", "", "n,label", *(f"{i},a" for i in range(1500)), odd, "8,z", ""]
    frame = read_pasted(end.join(lines)).frame
    assert list(frame["n"]) == [*range(1500), 7, 8]


def test_long_integers_in_parquet_keep_their_digits():
    data = pd.DataFrame({"id": pd.array([2**62 + 1, None]), "n": [1, 2]}).to_parquet()
    assert read_table(data).frame["id"][0] == str(2**62 + 1)


def test_a_short_line_is_pointed_out():
    notes = read_pasted("a,b,c\n1,2,3\n4,5\n6,7,8\n").notes
    assert [note.text[:18] for note in notes if note.warning] == ["Line 3 has 2 cells"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n", "no rows"),
        (b"a,b\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells"),
        (b"a,b\n" + b"1,2\n" * 2000 + b"3,4,5\n", "Line 2,002 has 3 cells"),
        (b'a,b\n1,2\n3,"x\n6,7\n', "Line 3 has a quotation mark"),
        (b"a,b\n" + b"1,2\n" * 2000 + b'3,"x\n6,7\n', "Line 2,002 has a quotation mark"),
        (b'[{"a": 1},\n{"a": }]', "line 2"),
        (b"[" * 100_000, "nested too deeply"),
        (bytes(range(256)), "known format"),
        (SAVED["gzip"][:-20], "gzip file is damaged"),
        (SAVED["excel"][:-200], "workbook"),
        (SAVED["parquet"][:-20], "Parquet file is damaged"),
        (b"<!DOCTYPE html><p>Sign in</p>", "web page"),
        (b"," * 2000 + b"a\n", "2,000 columns"),
        (b"1\n" * 5_100_000, "5,000,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_gets_its_cause(data, cause):
    with pytest.raises(DataError, match=cause):
        read_table(data)


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(b"1,2\n" * 30_000),
        workbook(Data=[["x" * 100, i] for i in range(2000)]),
        pd.DataFrame({"a": ["x" * 100] * 2000}).to_parquet(),
    ],
    ids=["gzip", "excel", "parquet"],
)
def test_the_size_limit_counts_unpacked_data(data, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    assert len(data) < limits.MAX_BYTES
    with pytest.raises(DataError, match="MB of data"):
        read_table(data)


def test_a_far_off_cell_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ1000000"] = 1
    book.save(file := io.BytesIO())
    with pytest.raises(DataError, match="too large to load"):
        read_table(file.getvalue())


def test_uneven_lines_of_a_long_file_keep_their_places():
    lines = ["n,label,x", *(f"{i},a,1" for i in range(3000)), "", "Source: the office of numbers"]
    lines[2001] = "2000,a"
    table = read_pasted("\r\n".join(lines))
    assert list(table.frame["n"]) == list(range(3000))
    assert list(table.frame.index[table.frame["x"].isna()]) == [2000]
    warnings = " ".join(note.text for note in table.notes if note.warning)
    assert "from line 3,003" in warnings
    assert "Line 2,002 has 2 cells" in warnings


@pytest.mark.parametrize(
    ("usual", "last", "values"),
    [
        ("1,5", "2,25", [1.5, 2.25]),
        ("1,5", "1.234,5", [1.5, 1234.5]),
        ("1,234", "2,5", [1.234, 2.5]),
        ("1,234", "1,234,567", [1234, 1234567]),
    ],
)
def test_a_late_cell_still_decides_what_a_comma_means(usual, last, values):
    table = read_pasted("k\tx\n" + f"a\t{usual}\n" * 300 + f"a\t{last}\n")
    assert list(table.frame["x"].iloc[-2:]) == values
    assert not any(note.warning for note in table.notes)


@pytest.mark.parametrize("before", [3, 2000])
@pytest.mark.parametrize("last", ["8,z", '8,"y\nz"'])
def test_a_line_with_too_many_cells_can_be_left_out(before, last):
    text = "n,label\n" + "1,a\n" * before + f"3,4,5\n{last}\n"
    assert list(read_pasted(text, skip_rows=[before + 2]).frame["n"]) == [*[1] * before, 8]
