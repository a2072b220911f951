"""A short seeded slice of `make stress`."""

from benchmarks.stress import records
from companion.names import tidy


def test_mangled_records():
    counts = records.run(1000, seed=1)
    assert min(counts["refused in one line"], counts["read and written back"]) > 50


def test_a_name_is_tidy_after_one_pass():
    assert tidy("Chloe\u200b\u0301") == "Chloé"
