"""Equation numbers, passages, the quantity in words and the conclusion."""

import pytest

from melon_proofs.claims import Case, Claim, Source, definition, in_prose, step
from melon_proofs.claims.authoring.sources import as_ranges
from melon_proofs.claims.verification import verify
from melon_proofs.results import Verdict


def square(**more):
    chain = [r"s \tag{1.2}", step(r"= a^2 + 2ab + b^2 \tag{1.3, 1.10}")]
    return Claim("demo.square", where=[r"s = (a + b)^2 \tag{1.1}"], chain=chain, **more)


def test_a_tag_is_no_part_of_its_line():
    statement = verify(square()).statements[0]
    assert statement.verdict is Verdict.PROVED
    assert [(line.latex, line.tags) for line in statement.lines] == [
        ("s", ("1.2",)),
        ("a^2 + 2ab + b^2", ("1.3", "1.10")),
    ]
    assert statement.setting_tags == {"s = (a + b)^2": ("1.1",)}


def test_only_numbers_that_stand_on_a_line_are_the_claims_equations():
    claim = square(source=Source(equations="1.1-1.20"), opening=[definition(r"t = ab \tag{1.5}")])
    assert claim.source.equations == "1.1-1.3, 1.5, 1.10"


def test_ranges_do_not_cross_chapters():
    assert as_ranges(["A.1", "2.3", "10.4", "1.1", "1.2"]) == "1.1, 1.2, 2.3, 10.4, A.1"


def test_a_quantity_in_words_is_only_as_sure_as_its_witness():
    claim = square(quantity=r"\text{area}")
    assert verify(claim).verdict is Verdict.UNDECIDED
    claim.by_enumeration(en="Count.", a=[1, 2])(
        lambda a: Case(len([0 for _ in range(a + 1) for _ in range(a + 1)]), b=1)
    )
    assert verify(claim).verdict is Verdict.TESTED


def test_a_conclusion_is_a_part_of_the_claim():
    result = in_prose(r"s \ge 0")
    claim = square()
    claim.formula(chain=["s - s", step("= 0")], closing=[result])
    assert claim.conclusion is None
    claim.concludes(result)
    assert (claim.conclusion.statement, claim.conclusion.passage) == (1, result)
    with pytest.raises(ValueError, match="no part"):
        claim.concludes(in_prose("s = 1"))


def test_a_lemma_that_is_named_must_be_the_provers():
    claim = square()
    with pytest.raises(ValueError, match="no lemma 'jenssen'.*jensen"):
        claim.concludes(claim, lemma="jenssen")


def test_a_claim_with_no_chain_loses_no_tag_and_no_passage():
    before, after = definition(r"t = ab \tag{1.2}"), in_prose(r"s \ge 0 \tag{1.3}")
    claim = Claim("demo.bare", where=[r"s = (a + b)^2 \tag{1.1}"], opening=[before], closing=[after])
    claim.formula(chain=["s - s", step("= 0")])
    claim.concludes(after)
    claim.formula(chain=["s + s", step("= 2s")])
    first, last = verify(claim).statements
    assert (first.opening, first.closing, last.opening, last.closing) == ((before,), (), (), (after,))
    assert claim.source.equations == "1.1-1.3" and claim.conclusion.statement == 1


def test_a_tag_that_is_no_equation_number_is_kept_but_not_indexed():
    claim = Claim("demo.star", source=Source(equations="4.4"), chain=[r"a + a = 2a \tag{*}"])
    assert (claim.chain[0].tags, claim.source.equations) == (("*",), "4.4")


@pytest.mark.parametrize("recomputes", [False, True])
def test_a_witness_that_recomputes_is_left_out_of_the_mutant_score(recomputes):
    claim = Claim("demo.double", chain=["n + n", step("= 2n")])
    claim.by_enumeration(en="Double.", n=[3, 4], recomputes=recomputes)(lambda n: Case(2 * n))
    claim.fact(en="Six.", expected=6).by_enumeration(en="Double.", recomputes=recomputes)(lambda: 2 * 3)
    result = verify(claim, mutants=True)
    assert result.verdict.holds and (result.mutants.made == 0) == recomputes


def test_a_mutant_that_only_a_recalculation_rejects_survives():
    claim = Claim("demo.double", chain=["n + n", step("= 2n")])
    claim.by_enumeration(en="Count nothing.")(lambda: Case(0, n=0))
    alone = verify(claim, mutants=True).mutants
    claim.by_enumeration(en="Double.", n=[3, 4], recomputes=True)(lambda n: Case(2 * n))
    assert alone.survivors and verify(claim, mutants=True).mutants == alone


@pytest.mark.parametrize(("recomputes", "verdict"), [(False, Verdict.PROVED), (True, Verdict.TESTED)])
def test_a_recalculation_proves_nothing(recomputes, verdict):
    claim = Claim("demo.six", chain=[r"2 \cdot 3"])
    facts = [claim.fact(en="Six.", expected=6), claim.fact(en="It may be even.", sometimes=lambda n: n % 2 == 0)]
    for statement in (claim, *facts):
        statement.by_enumeration(complete=True, recomputes=recomputes)(lambda: Case(6, n=6))
    assert [statement.verdict for statement in verify(claim).statements] == [verdict] * 3
