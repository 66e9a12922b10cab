"""Sums over all the functions on a finite set, up to the No Free Lunch theorem."""

from melon_proofs.reading.readings import meanings, problem_of, scope_of, side_of
from melon_proofs.symbolic.derive.by_sympy.simplifying import simplified
from melon_proofs.symbolic.prover import prove
from tests.symbolic.twins import changing, each, needing

SETS = (r"X \subseteq \mathcal{X}", r"f \in \{0,1\}^{\mathcal{X}}", r"h \in \{0,1\}^{\mathcal{X}}")
SPLIT = (*SETS, r"g \in \{0,1\}^{X}", r"u \in \{0,1\}^{\mathcal{X}-X}")
UNSEEN = r"\sum_{x \in \mathcal{X}-X} P(x)"
NO_FREE_LUNCH = rf"\sum_f \sum_h {UNSEEN} \mathbb{{I}}(h(x) \ne f(x)) P(h \mid X) = 2^{{|\mathcal{{X}}|-1}} {UNSEEN}"


@each(
    changing(r"\sum_f 1 = 2^{|\mathcal{X}|}", r"2^{|\mathcal{X}|}", r"|\mathcal{X}|^2", *SETS),
    changing(r"\sum_u 1 = 2^{|\mathcal{X}| - |X|}", " - |X|", "", *SPLIT),
    needing(NO_FREE_LUNCH, r"\sum_h P(h \mid X) = 1", *SETS),
    changing(
        rf"\sum_g \sum_u \sum_h {UNSEEN} \mathbb{{I}}(h(x) \ne u(x)) P(h \mid g) = 2^{{|\mathcal{{X}}|-1}} {UNSEEN}",
        "-1}",
        "}",
        *SPLIT,
        r"\sum_h P(h \mid g) = 1",
    ),
    # A learner that sees all of the target can beat one half.
    changing(
        rf"\sum_f \sum_h {UNSEEN} \mathbb{{I}}(h(x) \ne f(x)) Q(h) = 2^{{|\mathcal{{X}}|-1}} {UNSEEN}",
        "Q(h)",
        r"P(h \mid f)",
        *SETS,
        r"\sum_h Q(h) = 1",
        r"\sum_h P(h \mid f) = 1",
    ),
    changing(r"\sum_{s \in \{-1,1\}^n} (\sum_{i=1}^n s_i x_i)^2 = 2^n \sum_{i=1}^n x_i^2", "2^n", "2^{n-1}"),
    changing(r"\sum_{s \in \{0,1\}^n} e^{\sum_{k=1}^n z_k s_k} = \prod_{k=1}^n (1 + e^{z_k})", "1 +", "2 +"),
    changing(
        r"\sum_{s \in \{0,1\}^n} s_j \prod_{k=1}^n e^{z_k s_k} = \sigma(z_j) \prod_{k=1}^n (1 + e^{z_k})",
        "(z_j)",
        "(-z_j)",
        r"\sigma(t) = \frac{1}{1 + e^{-t}}",
    ),
)
def test_sums_over_functions(twins):
    twins.check()


def test_the_proof_cites_the_lemmas_that_it_uses():
    proof = prove(problem_of(NO_FREE_LUNCH, [*SETS, r"\sum_h P(h \mid X) = 1"]))
    assert set(proof.lemmas) == {"sum-over-functions", "count-of-functions"}


def test_a_closed_form_is_found_and_not_only_compared():
    (expr,), setting = meanings([side_of(r"\sum_{s \in \{0,1\}^n} s_1")], scope_of([]))
    found = simplified(expr, setting)
    (size,) = found.value.free_symbols
    assert [found.value.subs(size, value) for value in (1, 2, 5)] == [1, 2, 16]
