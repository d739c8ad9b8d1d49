"""Writes the Parquet files that the tests read. Run it in this folder, with pyarrow installed."""
import datetime as dt
import uuid
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq


def write(name, columns, **options):
    pq.write_table(pa.table(columns), name + ".parquet", store_schema=False, write_statistics=False, **options)


def and_null(kind, *values):
    return pa.array([*values, None], kind)


noon = dt.datetime(2026, 3, 1, 10, 20, 30)
early = dt.datetime(1969, 12, 31, 23, 59, 59, 250000)
write("types", {
    "long": and_null(pa.int64(), 1234567890123456789, -2**63),
    "int": and_null(pa.int32(), 7, -2**31),
    "uint": and_null(pa.uint32(), 7, 2**32 - 1),
    "ulong": and_null(pa.uint64(), 7, 2**64 - 1),
    "price": and_null(pa.decimal128(9, 2), Decimal("12.50"), Decimal("-0.05")),
    "wide": and_null(pa.decimal128(38, 3), Decimal("12345678901234567890123.400"), Decimal("-1")),
    "float": and_null(pa.float32(), 0.1, 3e20),
    "double": and_null(pa.float64(), 0.1 + 0.2, 2e-7),
    "odd": and_null(pa.float64(), 12345678.0, float("-inf")),
    "flag": and_null(pa.bool_(), True, False),
    "text": and_null(pa.string(), "007", ""),
    "day": and_null(pa.date32(), noon.date(), early.date()),
    "time": and_null(pa.time64("us"), noon.time(), early.time()),
    "local": and_null(pa.timestamp("ms"), noon, early),
    "instant": and_null(pa.timestamp("ns", "UTC"), noon, early),
    "uuid": pa.array([uuid.UUID(int=255).bytes, uuid.UUID(int=2**127).bytes, None], pa.uuid()),
}, store_decimal_as_integer=True)
write("int96", {"seen": and_null(pa.timestamp("us"), noon, early)}, use_deprecated_int96_timestamps=True)
write("nested", {
    "page": [{"ref": 'a"b', "n": 2, "links": [{"to": "x"}, None]}, {"ref": None, "n": 3, "links": []}, None],
    "grid": [[[1, 2], [], None], [], None],
    "counts": pa.array([[(1, "one"), (2, None)], [], None], pa.map_(pa.int32(), pa.string())),
})
write("old", {"id": [1, 2], "name": ["a", "b"]})
write("new", {"name": ["c"], "id": [3], "extra": ["x"]})
write("empty", {"id": pa.array([], pa.int64())})
write("brotli", {"id": [1], "name": ["a"]}, compression={"id": "none", "name": "brotli"})

# These hold the same 1,500 rows, in two row groups of several pages each.
ids = range(1500)
rows = {
    "id": pa.array(ids, pa.int32()),
    "city": ["c%d" % (i % 3) for i in ids],
    "half": [None if i % 5 == 0 else i % 8 / 2 for i in ids],
    "even": [i % 2 == 0 for i in ids],
    "list": [list(range(i % 4)) for i in ids],
}
pages = dict(row_group_size=800, data_page_size=2500, write_batch_size=100)
write("rows", rows, compression="none", write_page_checksum=True, use_dictionary=["city", "half", "list.list.element"], **pages)
write("rows-snappy", rows, compression="snappy", dictionary_pagesize_limit=1000, **pages)
write("rows-lz4", rows, compression="lz4", use_dictionary=False, **pages)
write("rows-zstd-delta", rows, compression="zstd", data_page_version="2.0", use_dictionary=False, **pages,
      column_encoding={"id": "DELTA_BINARY_PACKED", "city": "DELTA_BYTE_ARRAY", "even": "RLE"})
write("rows-gzip-split", rows, compression="gzip", use_dictionary=False, **pages,
      column_encoding={"id": "BYTE_STREAM_SPLIT", "half": "BYTE_STREAM_SPLIT", "city": "DELTA_LENGTH_BYTE_ARRAY"})
