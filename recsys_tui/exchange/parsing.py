"""Turn a file's bytes into sheets, whatever kind of file it is."""

import io
import re

from recsys_tui.errors import UserError
from recsys_tui.exchange import backup
from recsys_tui.exchange.delimited import delimited_sheet
from recsys_tui.exchange.documents import document_sheets, has_labels, is_marked_up
from recsys_tui.exchange.json_tables import json_sheets, parse_json
from recsys_tui.exchange.limits import MOST_BYTES, check_rows
from recsys_tui.exchange.report import Report
from recsys_tui.exchange.sheet import Knows, Sheet
from recsys_tui.exchange.workbooks import workbook_sheets

_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*(?:[{"\]]|\[\s*[\[{"\]]))')

_FIELD = re.compile(rb'[^,;|\t"\r\n]+')
_SAMPLE_BYTES, _SAMPLE_FIELDS = 20_000, 8
_PRIOR = {"Windows-1252": 1.5}
"""Excel's usual encoding, which the detector takes for no likelier than any other."""


def parse(file: str, content: bytes, knows: Knows, report: Report) -> list[Sheet] | backup.Backup:
    if content.startswith(b"PK\x03\x04"):
        return workbook_sheets(file, content)
    encoding = _encoding(content, knows)
    stream = io.TextIOWrapper(io.BytesIO(content), encoding or "utf-8", "replace")
    opening = stream.read(1000).lstrip("\ufeff")
    if not encoding and ("\0" in opening or "\ufffd" in opening):
        raise UserError(f"{file} is not text, a ZIP, or an .xlsx or .ods workbook.")
    stream.seek(0)
    if _JSON.match(opening) or (file.lower().endswith(".json") and "{" in opening):
        data = parse_json(file, stream.read().lstrip("\ufeff"))
        return backup.load(file, data, report) if backup.is_ours(data) else json_sheets(file, data)
    check_rows(max(content.count(b"\n"), content.count(b"\r")) - 1)
    return text_sheets(file, stream.readlines(), knows, report)


def _encoding(content: bytes, knows: Knows) -> str | None:
    """A few accents fit many encodings about as well. The one that spells known titles wins."""
    from chardet import detect_all

    found = detect_all(content, ignore_threshold=True, max_bytes=MOST_BYTES)
    fields = _FIELD.findall(content[:_SAMPLE_BYTES])
    fields = [
        field for field in fields if not field.isascii() and re.search(rb"[A-Za-z]{2}", field)
    ]

    def fit(encoding: str | None, confidence: float) -> tuple[int, float]:
        texts = (field.decode(encoding or "ascii", "replace") for field in fields[:_SAMPLE_FIELDS])
        return sum(map(knows, texts)), confidence * _PRIOR.get(encoding or "", 1)

    return max(found, key=lambda each: fit(each["encoding"], each["confidence"]))["encoding"]


def text_sheets(file: str, lines: list[str], knows: Knows, report: Report) -> list[Sheet]:
    if not any(line.strip("\ufeff \t\n") for line in lines):
        raise UserError(f"{file} is empty.")
    lines[0] = lines[0].lstrip("\ufeff")
    is_document = has_labels(lines) or is_marked_up(lines)
    if (file.lower().endswith((".csv", ".tsv")) or not is_document) and (
        table := delimited_sheet(file, lines)
    ):
        return [table]
    return document_sheets(file, lines, knows, report)
