"""The quick parser gives what `int` and `float` give, or leaves the block to the general one."""

from hypothesis import given, settings
from hypothesis import strategies as st

from recsys_tui.ingest import rating_rows

IDS = st.integers(1, 8).flatmap(lambda digits: st.integers(0, 10**digits - 1))
ROWS = st.lists(st.tuples(IDS, IDS, st.integers(1, 10).map(lambda n: n / 2)), min_size=1)


def written(rows, ending="\n"):
    return "".join("{},{},{},944249077".format(*row) + ending for row in rows).encode()


def read(block):
    columns = rating_rows.parse(block)
    return columns and list(zip(*(column.tolist() for column in columns), strict=True))


@given(ROWS, st.sampled_from(["\n", "\r\n"]))
def test_the_usual_rows_are_read(rows, ending):
    assert read(written(rows, ending)) == rows


@settings(max_examples=400)
@given(ROWS, st.integers(0), st.lists(st.sampled_from(list(b'09/:,.-" \r\n\x00\xff')), max_size=3))
def test_damaged_rows_are_never_misread(rows, place, damage):
    block = bytearray(written(rows))
    block[place % len(block) : place % len(block) + 1] = damage
    if found := read(bytes(block)):
        cells = (line.split(b",") for line in block.splitlines())
        expected = [(int(row[0]), int(row[1]), float(row[2])) for row in cells]
        assert [(*ids, round(stars, 1)) for *ids, stars in found] == expected
