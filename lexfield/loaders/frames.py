"""Data frames as R, Stata, SPSS and pandas save them, with their value labels in place of the codes."""

import io
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lexfield.errors import InputError, some
from lexfield.loaders.text import check_unpacked, format_suffix, missing_extra, read_whole

FRAMES = {
    **dict.fromkeys((".rds", ".rda", ".rdata"), "an R data file"),
    **dict.fromkeys((".feather", ".arrow"), "a Feather table"),
    **dict.fromkeys((".sav", ".zsav"), "an SPSS table"),
    ".parquet": "a Parquet table",
    ".dta": "a Stata table",
}


def read_frame(path: Path, member: str | None = None) -> pd.DataFrame:
    """Return a file's table. Names of its rows become its first column. `member` picks one of R's objects."""
    form, data = FRAMES[format_suffix(path)], read_whole(path)
    try:
        with warnings.catch_warnings(action="ignore"):
            if form == "an R data file":
                frame = _from_r(path, data, member)
            elif form == "a Stata table":
                frame = _from_stata(data)
            elif form == "an SPSS table":
                import pyreadstat

                frame = pyreadstat.read_sav(io.BytesIO(data), apply_value_formats=True, formats_as_category=False)[0]
            else:
                frame = _from_arrow(path, data)
    except ImportError as error:
        raise missing_extra(path, form, "tables") from error
    except InputError:
        raise
    except Exception as error:  # Each library fails in ways of its own, down to a failed assertion.
        raise InputError(f"{path} cannot be read as {form} ({error}). Save it again, or as CSV.") from error
    is_numbered = frame.index.name is None and all(str(name).isdecimal() for name in frame.index)
    frame = frame.reset_index(drop=is_numbered, allow_duplicates=True)
    return frame.rename(columns=str)


def _from_stata(data: bytes) -> pd.DataFrame:
    """pandas would refuse two codes with one label."""
    with pd.read_stata(io.BytesIO(data), convert_categoricals=False, iterator=True) as reader:
        frame, labels = reader.read(), reader.value_labels()
        for column, name in zip(frame.columns, reader._lbllist, strict=True):
            frame[column] = _labelled(frame[column], labels.get(name, {}))
    return frame


def _labelled(codes: pd.Series, labels: dict[Any, str]) -> pd.Series:
    return codes.map(lambda code: labels.get(code, code)) if labels else codes


def _from_arrow(path: Path, data: bytes) -> pd.DataFrame:
    import pyarrow as arrow
    from pyarrow import parquet

    if format_suffix(path) == ".parquet":
        file = parquet.ParquetFile(arrow.BufferReader(data))
        schema, batches = file.schema_arrow, file.iter_batches(256)
    else:
        file = (arrow.ipc.open_file if data.startswith(b"ARROW1") else arrow.ipc.open_stream)(data)
        schema = file.schema
        batches = map(file.get_batch, range(file.num_record_batches)) if data.startswith(b"ARROW1") else file
    kept, size = [], 0
    for batch in batches:
        check_unpacked(path, path.stat().st_size, size := size + batch.nbytes)
        batch.validate(full=True)
        kept.append(batch)
    table = arrow.Table.from_batches(kept, schema)
    while any(arrow.types.is_struct(column.type) for column in table.schema):
        table = table.flatten()
    return table.to_pandas(integer_object_nulls=True)


def _from_r(path: Path, data: bytes, member: str | None) -> pd.DataFrame:
    """The file is only parsed. Nothing in it is run."""
    from rdata import conversion, parser

    def labelled(codes: Any, about: Any) -> Any:
        labels = about.get("labels", pd.Series())
        named = zip(np.asarray(labels).tolist(), pd.DataFrame(labels.to_pandas()).index, strict=True)
        return _labelled(pd.Series(codes), dict(named)).array

    classes = conversion.DEFAULT_CLASS_MAP | {
        "haven_labelled": labelled,
        "Date": lambda days, _: pd.to_datetime(np.ma.filled(days.astype(float), np.nan), unit="D").array,
        "POSIXct": lambda seconds, about: _local_times(seconds, "".join(about.get("tzone", [""])[:1])),
        "corpus": lambda texts, about: _quanteda_corpus(texts, about["docvars"]),
    }
    saved = conversion.convert(parser.parse_data(data), classes, default_encoding="utf-8")
    if data.startswith(b"RD"):
        if member not in saved and (member or len(saved) != 1):
            raise InputError(
                f"{path} holds {some(saved)}. Save the table alone, with saveRDS. For vectors, --member chooses one."
            )
        saved = saved[member or next(iter(saved))]
    if hasattr(saved, "to_pandas"):
        saved = saved.to_pandas().rename_axis(None)
    if isinstance(saved, pd.DataFrame) or np.ndim(saved) == 2:
        return pd.DataFrame(saved)
    if not isinstance(saved, np.ndarray | pd.Series | pd.Categorical):
        raise InputError(f"{path} holds no data frame, matrix, vector or corpus. Save one, with saveRDS.")
    # As write.csv heads a vector.
    return pd.DataFrame({"x": saved})


def _local_times(seconds: Any, zone: str) -> Any:
    return pd.to_datetime(seconds, unit="s", utc=True).tz_convert(zone or "UTC").tz_localize(None).array


def _quanteda_corpus(texts: Any, variables: pd.DataFrame) -> pd.DataFrame:
    own = variables.drop(columns=["docid_", "segid_"]).rename(columns={"docname_": "id"})
    return own.reset_index(drop=True).assign(text=np.asarray(texts))
