import pickle
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from melon_proofs.claims import Case, Cases, Claim, Draws, derived, slip, step, sweep
from melon_proofs.claims.trial import BadNumbers, try_at
from melon_proofs.claims.verification import verify
from melon_proofs.judge import Options
from melon_proofs.results import Verdict

QUICK = Options(prove=False, effort=0.2)
WHOLE = [r"n \in \mathbb{N}", r"n \ge 1"]


def checked(witness, by="by_enumeration", options=None, mutants=False, **formula):
    claim = Claim("test.formula", **formula)
    getattr(claim, by)(**(options or {}))(witness)
    return verify(claim, Options() if mutants else QUICK, mutants=mutants)


def f1_claim(result=r"\frac{2TP}{m+TP-TN}"):
    f1 = Claim(
        "test.f1",
        given=[r"TP, FP, FN, TN \in \mathbb{N}", r"TP > 0"],
        where=[r"P = \frac{TP}{TP+FP}", r"R = \frac{TP}{TP+FN}", r"m = TP+FP+FN+TN"],
        chain=[r"\frac{2PR}{P+R}", step(r"= \frac{2TP}{2TP+FP+FN}", en="Cancel."), step(f"= {result}")],
        slips=[r"\frac{2TP}{m+TP+TN}", r"\frac{P+R}{2}"],
    )

    @f1.by_enumeration
    def counted_from_labels():
        for pairs in product(product((0, 1), repeat=2), repeat=3):
            tp, fp, fn, tn = (pairs.count(pair) for pair in ((1, 1), (0, 1), (1, 0), (0, 0)))
            score = 2 / ((tp + fp) / tp + (tp + fn) / tp) if tp else float("nan")
            yield Cases(value=score, TP=tp, FP=fp, FN=fn, TN=tn)

    return f1


def test_a_chain_with_a_witness_and_slips_is_proved():
    result = verify(f1_claim())
    assert result.verdict is Verdict.PROVED
    assert [(found.method, found.cases, found.outside) for found in result.evidence] == [
        ("symbolic", 2, 0),
        ("enumeration", 4**3 - 3**3, 3**3),
    ]
    assert all(slip.verdict is Verdict.REFUTED and slip.counterexample for slip in result.slips)
    assert len(set(result.statements[0].worked.values)) == 1
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_changed_constant_names_the_step_and_fails_the_witness():
    result = verify(f1_claim(r"\frac{3TP}{m+TP-TN}"), QUICK)
    assert result.verdict is Verdict.REFUTED and result.reason.startswith("step 2 is refuted")
    assert result.evidence[0].verdict is Verdict.REFUTED


def test_a_step_is_derived():
    claim = Claim("test.derived", given=WHOLE, chain=[r"\sum_{k=1}^{n} k", derived()])
    claim.by_enumeration(n=range(1, 6))(lambda n: sum(range(n + 1)))
    result = verify(claim)
    assert result.verdict is Verdict.PROVED and r"\sum" not in result.statements[0].lines[1].latex


@pytest.mark.parametrize("chain", [[r"\frac{1}{"], ["x", "x + 0"], ["x", r"= \nonsense"]])
def test_a_chain_that_cannot_be_read_says_where(chain):
    result = verify(Claim("test.unread", chain=chain), QUICK)
    assert result.verdict is Verdict.UNREAD and result.steps[-1].column


def test_exact_values_are_compared_exactly():
    assert checked(lambda: Case(Fraction(1, 2**98), n=99), chain=["2^{-n}"]).verdict is Verdict.REFUTED
    assert checked(lambda: Case(2**2000 + 1, n=2000), chain=["2^n"]).verdict is Verdict.REFUTED
    assert checked(lambda: Case(2**2000, n=2000), chain=["2^n"]).verdict is Verdict.TESTED


def test_rounding_in_the_formula_refutes_nothing():
    chain = [r"\ln(1 + e^x)"]
    assert checked(lambda: Case(800.0, x=800.0), "by_running", chain=chain).verdict is Verdict.TESTED


def test_a_lone_line_is_proved_only_by_a_complete_enumeration():
    formula = {"given": [r"a \in \{0, 1\}"], "chain": ["1 - a"]}
    assert checked(lambda a: int(not a), options={"a": (0, 1)}, **formula).verdict is Verdict.TESTED
    assert checked(lambda a: int(not a), options={"a": (0, 1), "complete": True}, **formula).verdict is Verdict.PROVED
    assert verify(Claim("test.lone", **formula), QUICK).verdict is Verdict.UNDECIDED


@pytest.mark.parametrize(
    ("witness", "reason"),
    [
        (lambda: Case(0, n=0), "break the conditions"),
        (lambda: Case(float("nan"), n=1), "NaN"),
        (lambda: Case(1, n=float("nan")), "NaN"),
        (lambda: Case(1, k=1), "no value for n"),
        (lambda: Case(n=1), "no value"),
        (lambda: Case(1, n=2), "has no value at"),
        (lambda: Cases(np.ones(3), n=np.ones(2)), "lengths"),
        (lambda: Cases(np.ones(0), n=np.ones(0)), "no case"),
    ],
)
def test_a_broken_witness_never_passes(witness, reason):
    result = checked(witness, given=WHOLE, chain=[r"\frac{1}{2-n}"])
    assert result.verdict is Verdict.UNDECIDED and reason in result.reason


def test_conditions_allow_for_rounding():
    def weights(rng):
        w = np.vstack([rng.dirichlet(np.ones(5), size=20), np.ones(5)])
        return Cases((1 - w).sum(axis=1), w=w)

    result = checked(weights, "by_running", given=[r"\sum_{i=1}^n w_i = 1"], chain=[r"\sum_{i=1}^n (1 - w_i)"])
    assert (result.verdict, result.evidence[0].cases, result.evidence[0].outside) == (Verdict.TESTED, 20, 1)


def test_a_gradient_is_witnessed_by_finite_differences():
    def differences(rng):
        X, w = rng.normal(size=(4, 3)), rng.normal(size=3)
        nudges = 1e-5 * np.eye(3)
        return Case([(np.sum((X @ (w + h)) ** 2) - np.sum((X @ (w - h)) ** 2)) / 2e-5 for h in nudges], X=X, w=w)

    given = [r"X \in \mathbb{R}^{m \times d}", r"w \in \mathbb{R}^d"]
    result = checked(
        differences, "by_running", given=given, chain=[r"\nabla_w \|Xw\|^2 = 2X^TXw"], slips=["X^TXw", "2w^TX^TX"]
    )
    assert (result.verdict, result.evidence[0].method) == (Verdict.TESTED, "property")


def test_a_value_must_keep_within_a_bound_and_meet_it_where_it_is_tight():
    def products(a):
        return Case(a * (4 - a), tight=a == 2)

    verdicts = [checked(products, options={"a": range(5)}, chain=[rf"\le {bound}"]).verdict for bound in (3, 4, 5)]
    assert verdicts == [Verdict.REFUTED, Verdict.TESTED, Verdict.REFUTED]


def test_a_slip_may_forget_a_condition_or_change_a_definition():
    slips = [slip("x", given=[]), slip("x", where=["y = x^4"]), r"\sqrt{y} = y", "< x"]
    claim = Claim("test.slips", given=["x > 0"], where=["y = x^2"], chain=[r"\sqrt{y} = x"], slips=slips)
    assert [slip.verdict for slip in verify(claim, QUICK).slips] == [Verdict.REFUTED] * 4


def test_a_slip_that_is_true_leaves_the_claim_undecided():
    result = checked(lambda n: 2 * n, options={"n": range(1, 4)}, chain=["n + n = 2n"], slips=["3n - n"])
    assert (result.verdict, result.slips[0].verdict) == (Verdict.UNDECIDED, Verdict.TESTED)


def test_a_rounded_value_is_no_slip():
    result = checked(lambda: Fraction(1, 3), chain=[r"\frac{1}{3}"], slips=["0.333", "0.334"])
    assert [slip.verdict for slip in result.slips] == [Verdict.TESTED, Verdict.REFUTED]


def test_hypothesis_shrinks_a_failure():
    def capped(draw):
        n = draw.integer(1, 10_000)
        return Case(min(n, 136), n=n)

    assert checked(capped, "by_property", chain=["n"]).evidence[0].counterexample.at == {"n": "137"}


def test_simulation_tells_the_term_at_100_from_its_limit():
    def left_out(rng, m):
        seen = np.zeros((150_000, m), dtype=bool)
        np.put_along_axis(seen, rng.integers(m, size=seen.shape, dtype=np.uint8), True, axis=1)
        return Draws(1 - seen.mean(axis=1))

    result = checked(left_out, "by_simulation", {"m": [100]}, chain=[r"(1 - \frac{1}{m})^m"], slips=[r"\frac{1}{e}"])
    assert (result.verdict, result.evidence[0].cases) == (Verdict.TESTED, 150_000)


def test_a_term_is_followed_to_its_limit():
    options = {"follows": r"(1 - \frac{1}{m})^m", "digits": 50}
    far = checked(lambda: Case(m=10**60), "by_precision", options, chain=[r"\frac{1}{e}"])
    near = checked(lambda: Case(m=10**40), "by_precision", options, chain=[r"\frac{1}{e}"])
    assert (far.verdict, near.verdict) == (Verdict.TESTED, Verdict.REFUTED)


def test_draws_depend_on_the_seed_alone():
    claim = Claim("test.seed", chain=[r"\frac{1}{2}"])
    claim.by_simulation(lambda rng: Draws(rng.random(100)))
    means = [verify(claim, Options(seed=seed)).evidence[0].points[0].value for seed in (0, 0, 1)]
    assert means[0] == means[1] != means[2]


def test_a_weak_witness_leaves_mutants_alive():
    weak = checked(lambda n: n * n, options={"n": [1]}, mutants=True, chain=["n^2"]).mutants
    strong = checked(lambda n: n * n, options={"n": [1, 3]}, mutants=True, chain=["n^2"]).mutants
    assert "n^3" in weak.survivors and weak.made == strong.made == strong.killed > 0
    assert not strong.wrongly_proved


def test_only_an_equivalent_mutant_is_dropped():
    mutants = checked(lambda a: a, options={"a": range(-2, 3)}, mutants=True, chain=["a + 0"]).mutants
    assert mutants.equivalent >= 1 and "a - 0" not in mutants.survivors and mutants.killed == mutants.made


def test_a_mutant_that_the_prover_wrongly_accepts_is_reported(monkeypatch):
    monkeypatch.setattr("melon_proofs.claims.checking.mutation.call_limited", lambda *_, seconds: ((), ()))
    mutants = checked(lambda n: n * n, options={"n": [3]}, mutants=True, chain=["n^2"]).mutants
    assert "n^2 = n^3" in mutants.wrongly_proved


@pytest.fixture(scope="module")
def triangle():
    claim = Claim("test.triangle", given=WHOLE, chain=[r"\sum_{k=1}^{n} k = \frac{n(n+1)}{2}"])
    claim.by_enumeration(n=sweep(range(1, 4), deep=range(1, 9), most=100))(lambda n: sum(range(n + 1)))
    return claim, verify(claim, QUICK)


def test_deep_raises_the_sizes(triangle):
    assert verify(triangle[0], QUICK, deep=True).evidence[0].cases == 8


def test_a_witness_runs_at_the_readers_numbers_where_it_can(triangle):
    (near,), (far,) = (try_at(*triangle, {"n": text}) for text in ("50", "200"))
    assert (near.worked.values, near.worked.found) == (("1275", "1275"), "1275")
    assert far.worked.values[1] == "20100" and not far.evidence and "cannot run" in far.remarks[0].en


@pytest.mark.parametrize(
    ("numbers", "message"),
    [({"q": "1"}, "no input q"), ({"n": "0"}, "conditions"), ({"n": "1/0"}, "needs a number"), ({"n": "x"}, "needs a")],
)
def test_bad_numbers_get_a_message(triangle, numbers, message):
    with pytest.raises(BadNumbers, match=message):
        try_at(*triangle, numbers)


def test_a_slip_that_is_undefined_at_one_case_is_refuted_at_the_next():
    result = checked(lambda n: n, options={"n": [1, 2]}, chain=["n"], slips=[r"\frac{1}{n-1}"])
    assert result.slips[0].counterexample.at == {"n": "2"}


def test_one_function_serves_two_statements_and_shows_each_only_its_own_value():
    claim = Claim("test.shared", chain=["2n"], slips=["n"])
    square = claim.formula(chain=["n^2"])

    @claim.by_enumeration(value="double", n=[3])
    @square.by_enumeration(value="square", n=[3])
    def both(n):
        return Case(double=n + n, square=n * n)

    result = verify(claim, QUICK)
    assert result.verdict is Verdict.TESTED and result.slips[0].counterexample.at == {"n": "3"}


def test_zero_stands_for_a_matrix():
    given, squares = [r"A \in \mathbb{R}^{n \times n}"], [np.array([[2, 1], [1, 2]]), np.array([[1, 2], [2, 1]])]
    verdicts = [checked(lambda A=A: Case(A), given=given, chain=[r"\succeq 0"]).verdict for A in squares]
    assert verdicts == [Verdict.TESTED, Verdict.REFUTED]


def test_a_worked_example_needs_an_unknown_and_shows_a_set_by_its_members():
    assert checked(lambda: Case(2, m=7), chain=["1 + 1 = 2"]).statements[0].worked is None
    claim = Claim(
        "test.sets", given=[r"A \subseteq \mathcal{X}"], chain=[r"|A \cap A| = |A|"], numbers={"A": [1, 0, 1]}
    )
    assert verify(claim, QUICK).statements[0].worked.at == {"A": r"\{1, 3\}"}


def test_a_readers_numbers_do_not_refute_a_fact_that_never_spoke_of_them():
    claim = Claim("test.large")
    fact = claim.fact(en="From 5 on, 2^n is more than n^2.", always=lambda n: 2**n > n * n)
    fact.by_enumeration(n=range(5, 9))(lambda n: Case())
    with pytest.raises(BadNumbers, match="outside the statement"):
        try_at(claim, verify(claim), {"n": "3"})


def test_a_number_that_only_the_witness_takes_is_not_put_through_the_lines():
    claim = Claim("test.side", chain=["n + n = 2n"])
    claim.by_enumeration(side=range(1, 5))(lambda side: Case(2 * side**2, n=side**2))
    (trial,) = try_at(claim, verify(claim, QUICK), {"side": "3"})
    assert (trial.remarks, trial.evidence[0].points[0].value) == ((), 18)


@pytest.mark.parametrize("identity", ["I", "I_n"])
@pytest.mark.parametrize(
    ("found", "verdict"), [(np.eye(2), Verdict.TESTED), (np.eye(3), Verdict.REFUTED), (2 * np.eye(2), Verdict.REFUTED)]
)
def test_an_identity_matrix_has_the_size_of_the_first_line(identity, found, verdict):
    claim = Claim("test.identity", given=[r"A \in \mathbb{R}^{n \times n}"], chain=["A A^{-1} = " + identity])
    claim.by_running()(lambda: Case(found, A=[[1, 2], [3, 4]]))
    assert verify(claim, QUICK).evidence[0].verdict is verdict


@pytest.mark.parametrize("rate", ["λ", "lambda", r"\lambda", "lambda_"])
@pytest.mark.parametrize("mean", ["x_bar", r"\bar{x}"])
def test_a_reader_may_name_a_letter_as_the_formula_does(rate, mean):
    claim = Claim("test.rate", chain=[r"\lambda \bar{x}"])
    (trial,) = try_at(claim, verify(claim, QUICK), {rate: "3", mean: "2"})
    assert trial.worked.values == ("6",)


@pytest.mark.parametrize(
    ("chain", "case", "verdict"),
    [
        ([r"\le 0.5"], Case(Fraction(54, 100)), Verdict.REFUTED),
        ([r"\ge 0.5"], Case(Fraction(46, 100)), Verdict.REFUTED),
        ([r"< 0.5"], Case(Fraction(1, 2)), Verdict.REFUTED),
        ([r"\le 0.5"], Case(Fraction(1, 2)), Verdict.PROVED),
        ([r"\le 0.667"], Case(Fraction(2, 3), tight=True), Verdict.PROVED),
        ([r"0.333"], Case(Fraction(1, 3)), Verdict.PROVED),
    ],
)
def test_a_decimal_that_is_a_bound_is_exact(chain, case, verdict):
    assert checked(lambda: case, options={"complete": True}, chain=chain).verdict is verdict


def test_a_bound_may_end_in_its_rounded_value():
    assert checked(lambda: Fraction(1, 3), chain=[r"\le \frac{1}{3}", "= 0.333"]).verdict.holds


@pytest.mark.parametrize(("measures", "verdict"), [("n", Verdict.UNDECIDED), ("n^2", Verdict.PROVED)])
def test_a_lone_line_rests_only_on_witnesses_that_are_compared_with_it(measures, verdict):
    result = checked(lambda: Case(1, n=1), options={"complete": True, "measures": measures}, chain=["n^2"])
    assert result.verdict is verdict
    assert verdict.holds or result.reason == "no witness measures it"


@pytest.mark.parametrize(
    ("line", "case", "verdict"),
    [
        ("< x", Case(-np.inf, x=1), Verdict.TESTED),
        ("> x", Case(np.inf, x=1), Verdict.TESTED),
        (r"\ne x", Case(np.inf, x=1), Verdict.TESTED),
        (r"< \infty", Case(10**400), Verdict.TESTED),
        (r"\infty", Case(np.inf), Verdict.TESTED),
        ("x", Case(np.inf, x=10**400), Verdict.REFUTED),
        ("< x", Case(np.inf, x=1), Verdict.REFUTED),
        (r"\le x", Case(-np.inf, x=1, tight=True), Verdict.REFUTED),
    ],
)
def test_infinite_values_are_compared_under_every_relation(line, case, verdict):
    assert checked(lambda: case, chain=[line]).verdict is verdict


def test_an_infinite_formula_is_shown_in_latex():
    assert checked(lambda: 3, chain=[r"\infty"]).evidence[0].counterexample.right == r"\infty"


@pytest.mark.parametrize(
    ("found", "x", "verdict"),
    [
        ([0, 0], [0, 0], Verdict.TESTED),
        ([1e-17, -2e-17], [0, 0], Verdict.TESTED),
        ([2e-200, 4e-200], [1, 2], Verdict.TESTED),
        ([2e200, 5e200], [1, 2], Verdict.REFUTED),
        ([1, 2], [0, 0], Verdict.REFUTED),
        ([0, 0], [1, 2], Verdict.REFUTED),
    ],
)
def test_proportion_at_zero_and_at_any_scale(found, x, verdict):
    result = checked(lambda: Case(found, x=x), given=[r"x \in \mathbb{R}^{2}"], chain=[r"\propto x"])
    assert result.verdict is verdict


def test_a_witness_that_is_run_on_floats_is_given_the_readers_decimal_as_one():
    claim = Claim("test.floats", chain=["e^x"])
    fact = claim.fact(en="It is positive.", always=lambda y: y > 0)
    claim.by_running(x=[0.1, 2])(lambda x: np.exp(x))
    fact.by_running(x=[0.1, 2])(lambda x: Case(y=np.exp(x)))
    trials = try_at(claim, verify(claim, QUICK), {"x": "0.3"})
    assert [(trial.remarks, trial.evidence[0].verdict) for trial in trials] == [((), Verdict.TESTED)] * 2


def test_floats_refute_only_at_the_scale_that_their_witness_was_made_for():
    claim = Claim("test.scale", given=["x > 0"], chain=[r"\frac{x}{x}"])
    claim.by_running(x=[0.5, 2])(lambda x: 7 if x == 1.5 else ((1 + x) - 1) / x)
    result = verify(claim, QUICK)
    assert try_at(claim, result, {"x": "1.5"})[0].evidence[0].verdict is Verdict.REFUTED
    (trial,) = try_at(claim, result, {"x": "1e-15"})
    assert not trial.evidence and "rounding" in trial.remarks[0].en


@pytest.mark.parametrize("is_fact", [False, True])
@pytest.mark.parametrize(("at_two", "remark"), [(lambda: 1 // 0, "ZeroDivisionError"), (list, "no case here")])
def test_a_witness_that_raises_is_told_from_one_with_no_case(is_fact, at_two, remark):
    claim = Claim("test.raising", chain=[] if is_fact else ["1"])
    statement = claim.fact(en="It is 1.", expected=1) if is_fact else claim
    statement.by_enumeration(n=[1, 3])(lambda n: at_two() if n == 2 else 1)
    with pytest.raises(BadNumbers, match=remark):
        try_at(claim, verify(claim, QUICK), {"n": "2"})


def test_a_witness_runs_at_the_readers_number_though_it_lacks_the_rest_of_the_example():
    claim = Claim("test.rest", chain=["a x"], numbers={"a": 1, "x": 7})
    claim.by_running(a=[0.1, 2])(lambda a: Case(3 * a, x=3))
    (trial,) = try_at(claim, verify(claim, QUICK), {"a": "2"})
    assert (trial.worked.values, trial.worked.found, trial.remarks) == (("14",), None, ())
    assert trial.evidence[0].points[0].value == 6
