"""The cells of a workbook or a data frame, as the text that a CSV of it would hold."""

import datetime
import zipfile
from collections.abc import Iterable
from pathlib import Path

from lexfield.errors import InputError, some
from lexfield.loaders.archives import open_zip
from lexfield.loaders.frames import FRAMES, read_frame
from lexfield.loaders.text import format_suffix, reading

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
MAX_UNPACKED = 500_000_000
MAX_CELLS = 20_000_000


def is_binary_table(path: Path) -> bool:
    return format_suffix(path) in (*WORKBOOKS, *FRAMES)


def read_cells(path: Path) -> tuple[Iterable[list[str]], tuple[str, ...]]:
    """Return a table's rows, and any notes on how it was read. A data frame's first row is its header."""
    if format_suffix(path) in WORKBOOKS:
        return _read_workbook(path)
    frame = read_frame(path)
    if frame.size > MAX_CELLS:
        raise InputError(f"{path} has more than the limit of {MAX_CELLS:,} cells. Save the columns that you need.")
    # As an object, a single-precision 0.1 would gain eight digits.
    frame = frame.apply(lambda column: column.astype(str).astype(float) if column.dtype == "float32" else column)
    cells = frame.astype(object).where(frame.notna(), "").itertuples(index=False, name=None)
    return (list(map(_text, row)) for part in ([frame.columns], cells) for row in part), ()


def _read_workbook(path: Path) -> tuple[list[list[str]], tuple[str, ...]]:
    """Return the rows of the first visible sheet that has any, and a note if other sheets have some too."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    _check_unpacked_size(path)
    try:
        with reading(path), path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            shown = (
                workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                for sheet in workbook.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
            )
            filled = [sheet for sheet in shown if sheet.end]
    except CalamineError as error:
        raise InputError(f"{path} cannot be read as a workbook ({error}). Save it again, or as CSV.") from error
    if not filled:
        return [], ()
    first, others = filled[0], [sheet.name for sheet in filled[1:]]
    if (first.total_height + 1) * (first.total_width + 1) > MAX_CELLS:
        raise InputError(f"{path} spans more than the limit of {MAX_CELLS:,} cells. Save the table alone, as CSV.")
    rows = [list(map(_text, row)) for row in first.to_python(skip_empty_area=False)]
    note = f"{path.name}: reading the sheet {first.name!r}, and not {some(map(repr, others))}."
    return rows, (note,) if others else ()


def _check_unpacked_size(path: Path) -> None:
    with reading(path):
        if zipfile.is_zipfile(path):
            with open_zip(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                    raise InputError(f"{path} unpacks to more than the limit of {MAX_UNPACKED // 10**6} MB.")


def _text(value: object) -> str:
    """Return a cell as it was typed: a workbook keeps 1995 as 1995.0, and a day as its midnight.

    >>> [_text(value) for value in (1995.0, 0.25, datetime.datetime(1995, 3, 1), True)]
    ['1995', '0.25', '1995-03-01', 'true']
    """
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.isoformat().removesuffix("T00:00:00")
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value).strip()
