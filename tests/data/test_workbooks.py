"""The workbook formats other than .xlsx. Each writer takes sheets of {(row, column): value}."""

import io
import struct
import zipfile

import pytest
import xlwt

from treeviz.data import limits
from treeviz.data.errors import DataError
from treeviz.data.reading import read_table

ROWS = [["city", "größe"], ["Zürich", 1.5], ["年齢", "?"], ["Zürich", -7.0]]
DATA = {(r + 2, c + 1): value for r, row in enumerate(ROWS) for c, value in enumerate(row)}


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def xls(**sheets):
    book = xlwt.Workbook()
    for name, cells in sheets.items():
        sheet = book.add_sheet(name)
        for (row, column), value in cells.items():
            sheet.write(row, column, value)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(**sheets):
    def gap(tag, unit, count, content=""):
        start = f'<table:{tag} table:number-{unit}-repeated="{count}">'
        return f"{start}{content}</table:{tag}>" if count else ""

    xml = "<office:document-content><office:body><office:spreadsheet>"
    for name, cells in sheets.items():
        xml, next_row = f'{xml}<table:table table:name="{name}">', 0
        for row in sorted({row for row, _ in cells}):
            xml += gap("table-row", "rows", row - next_row, "<table:table-cell/>")
            xml, next_row, next_column = xml + "<table:table-row>", row + 1, 0
            for column, value in [(c, value) for (r, c), value in cells.items() if r == row]:
                kind, slot = ("string", "string-") if isinstance(value, str) else ("float", "")
                xml += gap("table-cell", "columns", column - next_column)
                xml += (
                    f'<table:table-cell office:value-type="{kind}" office:{slot}value="{value}"/>'
                )
                next_column = column + 1
            xml += "</table:table-row>"
        xml += "</table:table>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": xml + "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def xlsb(**sheets):
    def record(kind, body=b""):
        code = [kind] if kind < 128 else [kind % 128 + 128, kind // 128]
        return bytes([*code, len(body)]) + body

    def text(value):
        return struct.pack("<I", len(value)) + value.encode("utf-16-le")

    files, book, links = {}, b"", ""
    for number, (name, cells) in enumerate(sheets.items()):
        book += record(156, struct.pack("<II", 0, number) + text(f"r{number}") + text(name))
        links += f'<Relationship Id="r{number}" Type="worksheet" Target="worksheets/{number}.bin"/>'
        sheet = record(129) + record(148, bytes(16)) + record(145)
        for (row, column), value in cells.items():
            kind, body = (
                (6, text(value)) if isinstance(value, str) else (5, struct.pack("<d", value))
            )
            sheet += record(0, struct.pack("<I21x", row))
            sheet += record(kind, struct.pack("<I4x", column) + body)
        files[f"xl/worksheets/{number}.bin"] = sheet + record(146) + record(130)
    files["xl/workbook.bin"] = record(131) + book + record(144) + record(157) + record(132)
    files["xl/_rels/workbook.bin.rels"] = f"<Relationships>{links}</Relationships>"
    return zipped(files)


every_format = pytest.mark.parametrize("write", [xls, ods, xlsb])


@every_format
def test_the_table_is_found_behind_a_sheet_of_notes(write):
    table = read_table(write(About={(0, 0): "Read me"}, Data=DATA))
    assert table.frame.fillna({"größe": 0}).to_dict("list") == {
        "city": ["Zürich", "年齢", "Zürich"],
        "größe": [1.5, 0, -7],
    }
    assert {note.keyword: note.value for note in table.notes}["header"] == 3


@every_format
def test_a_sheet_that_is_too_large_is_refused_and_another_can_be_chosen(write, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SHEET_CELLS", 1000)
    monkeypatch.setattr(limits, "workbook_memory", lambda size: 10**9)
    data = write(Stray={(0, 0): "a", (100, 100): "b"}, Data=DATA)
    with pytest.raises(DataError, match="1,000 cells") as refusal:
        read_table(data)
    assert refusal.value.assumed[0].options == ("Stray", "Data")
    assert read_table(data, sheet="Data").frame.shape == (3, 2)


@every_format
def test_loading_is_stopped_when_it_takes_too_much_memory(write, monkeypatch):
    monkeypatch.setattr(limits, "workbook_memory", lambda size: 10**8)
    with pytest.raises(DataError, match="too large to load"):
        read_table(write(Data={(0, 0): "a", (65_000, 250): "b"}))


@every_format
def test_a_cut_off_workbook_is_refused(write):
    with pytest.raises(DataError, match="damaged"):
        read_table(write(Data=DATA)[:600])
