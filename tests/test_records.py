from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.latex import syntax as s


def test_equal_records_are_one_key():
    assert len({t.Add((t.ONE, t.TWO)), t.Add((t.ONE, t.TWO)), t.Add((t.TWO, t.ONE))}) == 2


def test_a_record_keeps_the_equality_that_it_inherits():
    placed = replace(s.Letter("x"), span=s.Span("x", 0, 1))
    assert {placed, s.Letter("x"), s.Word("x")} == {s.Letter("x"), s.Word("x")}
