import pytest

from melon_proofs.judge import Options
from melon_proofs.notes.evidence.entailment import Outcome, follows
from melon_proofs.reading.dialect import NOTES
from melon_proofs.reading.readings import Scope, scope_of, side_of, steps_of

RIDGE = r"X^T X w - X^T y + \lambda w = 0"
LEAST_SQUARES = r"L = \sum_{i=1}^m (y_i - w x_i - b)^2"


def entailment(row, *premises, given=()):
    steps = [step for premise in premises for step in steps_of(premise)]
    return follows(steps_of(row)[0], steps, scope_of(given, Scope(dialect=NOTES)), Options(prove=False))


# A premise, then a row that follows from it, and that row with a typo.
ARGUMENTS = [
    ("2x + 3y = 7", r"x = \frac{7 - 3y}{2}", r"x = \frac{7 + 3y}{2}"),
    (RIDGE, r"w = (X^TX + \lambda I)^{-1}X^Ty", r"w = (X^TX - \lambda I)^{-1}X^Ty"),
    (RIDGE, r"\hat{w} = (X^TX + \lambda I)^{-1}X^Ty", r"\hat{w} = (X^TX + \lambda I)X^Ty"),
    (r"\sum_{i=1}^n (x_i - \mu) = 0", r"\mu = \frac{1}{n}\sum_{i=1}^n x_i", r"\mu = \sum_{i=1}^n x_i"),
    (r"\frac{k}{p} - \frac{n-k}{1-p} = 0", r"p^* = \frac{k}{n}", r"p^* = \frac{n}{k}"),
    (r"\ln\frac{y}{1-y} = z", r"y = \frac{1}{1+e^{-z}}", r"y = \frac{1}{1+e^{z}}"),
    (r"-e^{-a}(1-c) + e^{a} c = 0", r"a = \frac{1}{2}\ln\frac{1-c}{c}", r"a = \frac{1}{3}\ln\frac{1-c}{c}"),
    (
        r"-\frac{n}{2\sigma^2} + \frac{1}{2\sigma^4}\sum_{i=1}^n (x_i-\mu)^2 = 0",
        r"\sigma^2 = \frac{1}{n}\sum_{i=1}^n (x_i-\mu)^2",
        r"\sigma^2 = \frac{1}{n}\sum_{i=1}^n (x_i-\mu)",
    ),
    ("u + 2v - c < s", "u - c < s - 2v", "u - c < s + 2v"),
    (r"x - a \le b - y", r"a - x \ge y - b", r"a - x \le y - b"),
    ("z_{t+1} = A z_t + c", "B z_{t+1} = B A z_t + B c", "B z_{t} = B A z_t + B c"),
    (r"v = r + \beta P v", r"v = (I - \beta P)^{-1} r", r"v = (I + \beta P)^{-1} r"),
    (r"A v = \lambda v", r"(A - \lambda I) v = 0", r"(A + \lambda I) v = 0"),
    ("x_{t+1} = a x_t + b", "x_{t+2} = a^2 x_t + a b + b", "x_{t+2} = a x_t + a b + b"),
    ("m = c + (1-p) m", r"m = \frac{c}{p}", r"m = \frac{c}{1-p}"),
    (r"\frac{n}{c} - \sum_{i=1}^n x_i = 0", r"c = \frac{n}{\sum_{i=1}^n x_i}", r"c = \frac{\sum_{i=1}^n x_i}{n}"),
    (r"\frac{k}{p} - \frac{n-k}{1-p} = 0", r"\hat{p} = \frac{k}{n}", r"\hat{p} = \frac{k}{n-k}"),
    ("v_t = c v_{t-1} + g_t", "v_t = c^2 v_{t-2} + c g_{t-1} + g_t", "v_t = c^2 v_{t-2} + g_{t-1} + g_t"),
    ("(a-b)(x+c) = (a-b)(2y+1)", "x = 2y + 1 - c", "x = 2y + 1 + c"),
]


@pytest.mark.parametrize(("premise", "row", "_"), ARGUMENTS)
def test_a_right_row_follows(premise, row, _):
    assert entailment(row, premise).outcome is Outcome.FOLLOWS


@pytest.mark.parametrize(("premise", "_", "row"), ARGUMENTS)
def test_a_wrong_row_does_not_and_is_mended(premise, _, row):
    found = entailment(row, premise)
    assert found.outcome is not Outcome.FOLLOWS
    assert found.mend.says_something
    assert entailment(found.mend.latex, premise).outcome is Outcome.FOLLOWS


def test_a_failure_has_a_point_and_the_edit():
    found = entailment(r"w = (X^TX - \lambda I)^{-1}X^Ty", RIDGE)
    assert found.outcome is Outcome.FAILS and found.result.counterexample
    assert found.mend.step.right.syntax == side_of(r"(X^TX + \lambda I)^{-1}X^Ty").syntax


def test_a_derivative_is_set_to_zero():
    premise = r"\frac{\partial L}{\partial b} = 0"
    right, wrong = (rf"b = \frac{{1}}{{m}}\sum_{{i=1}}^m (y_i {sign} w x_i)" for sign in "-+")
    assert entailment(right, premise, given=[LEAST_SQUARES]).outcome is Outcome.FOLLOWS
    assert entailment(wrong, premise, given=[LEAST_SQUARES]).mend.latex == right


def test_a_premise_about_a_defined_letter_is_taken_in():
    found = entailment("w = (X^TX)^{-1} X^T y", r"\nabla_w L = 0", given=[r"L = \|Xw - y\|^2"])
    assert found.outcome is Outcome.FOLLOWS


def test_an_unknown_derivative_joins_the_rows_that_give_its_value():
    slope = r"\frac{\partial L}{\partial c}"
    assert entailment("c = 2 a", f"{slope} = 2 c - 4 a", f"{slope} = 0").outcome is Outcome.FOLLOWS


def test_an_equation_in_exp_is_met_exactly():
    found = entailment(r"u = \sqrt{\frac{\ln(2/\delta)}{m}}", r"2 e^{-2 m u^2} = \delta")
    assert found.outcome is Outcome.FAILS and found.mend.says_something


def test_one_root_of_two_does_not_fail():
    found = entailment(r"x = \frac{-b + \sqrt{b^2 - 4ac}}{2a}", "a x^2 + b x + c = 0")
    assert (found.outcome, found.result.reason_code) == (Outcome.UNKNOWN, "one-solution")


def test_just_what_was_divided_by_is_assumed():
    assuming = {fact.replace(" ", "") for fact in entailment("x = y + c", "ax = ay + ac").result.assuming}
    assert {fact for fact in assuming if r"\ne" in fact} == {r"a\ne0"}


def test_a_row_that_needs_a_sign_is_unknown():
    found = entailment(r"x = \sqrt{y + c}", "x^2 - c = y")
    assert (found.outcome, found.mend) == (Outcome.UNKNOWN, None)
    assert found.result.reason == "it follows from the rows before it if $x > 0$"


def test_it_names_the_premises_that_it_rests_on():
    assert entailment("2x = 6 - 2y", "x + y = 3", "x - y = c").used == (0,)
    assert entailment("2x = 3 + c", "x + y = 3", "x - y = c").used == (0, 1)


@pytest.mark.parametrize(("premise", "row"), [("w x + b = 1", "w x + b = -1"), ("x + y = 3", "x - y = 1")])
def test_another_equation_has_no_telling_edit(premise, row):
    found = entailment(row, premise)
    assert found.outcome is Outcome.FAILS and not (found.mend and found.mend.says_something)
