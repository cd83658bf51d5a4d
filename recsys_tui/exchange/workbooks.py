"""Read the tabs of an Excel or OpenDocument workbook."""

import io
import re
from collections.abc import Iterable
from itertools import chain, islice

from recsys_tui.errors import UserError
from recsys_tui.exchange.limits import check_bytes, check_cells, check_rows
from recsys_tui.exchange.members import opened_archive, unpack
from recsys_tui.exchange.sheet import TITLE_ROWS, Sheet, find_header
from recsys_tui.text import clean

_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(\s[^<>]*)?>")
_REPEATED = re.compile(rb"""-repeated=["'](\d{1,12})""")


def workbook_sheets(file: str, content: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    _check_extent(file, content)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        tabs = [
            workbook.get_sheet_by_name(name, load_merged_cells=False)
            for name in workbook.sheet_names
        ]
    except CalamineError as error:
        raise UserError(f"{file} is not a workbook that can be read. Save it as CSV.") from error
    check_rows(sum(tab.height - 1 for tab in tabs))
    filled = [tab for tab in tabs if tab.height]
    return [_sheet(file, clean(tab.name), tab.iter_rows()) for tab in filled]


def _sheet(file: str, tab: str, values: Iterable[Iterable[object]]) -> Sheet:
    rows = ([*map(_text, row)] for row in values)
    opening = list(islice(rows, 2 * TITLE_ROWS))
    header, first = find_header(opening)
    return Sheet.of(file, header, enumerate(chain(opening[first:], rows), first + 1), tab)


def _text(value: object) -> str:
    """A workbook keeps every number as a float, even the title 1917."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _check_extent(file: str, content: bytes) -> None:
    """The reader fills the whole rectangle of a tab, so one far-off cell would exhaust memory."""
    with opened_archive(io.BytesIO(content), file) as archive:
        members = [member for member in archive.infolist() if member.filename.endswith(".xml")]
        check_bytes(sum(member.file_size for member in members))
        parts = (unpack(archive, member) for member in members)
        check_cells(sum(_xlsx_cells(xml) + _ods_cells(xml) for xml in parts))


def _xlsx_cells(xml: bytes) -> int:
    height = width = 0
    for cell in _XLSX_CELL.finditer(xml):
        column = sum((letter - 64) * 26**place for place, letter in enumerate(cell[1][::-1]))
        height, width = max(height, int(cell[2])), max(width, column)
    return height * width


def _ods_cells(xml: bytes) -> int:
    total = row = column = height = width = 0
    for tag in _ODS_TAG.finditer(xml):
        count = int(repeated[1]) if (repeated := _REPEATED.search(tag[0])) else 1
        if tag[1] == b"-row":
            row, column = row + count, 0
        elif tag[1] == b"-cell":
            column += count
            if b"office:" in tag[0]:  # it has a value
                height, width = row, max(width, column)
        else:
            total, row, height, width = total + height * width, 0, 0, 0
    return total + height * width
