"""Rows that follow, mistakes that are reported once, and suspects."""

import pytest

from melon_proofs import check

RIDGE = r"The minimiser satisfies $(X^T X + \lambda I) w = X^T y$, and so $$w^* = (X^T X %s \lambda I)^{-1} X^T y$$"
ZEROED = r"Let $L = (p-k)^2 + np^2$. $$\frac{dL}{dp} = 2(p-k) + 2np$$ Setting it to zero gives $$p %s np = k$$"
ARROW = r"$$a^3 + 1 = \frac{1}{t} \Rightarrow a^3 = \frac{1 %s t}{t}$$"
AGAIN = r"Let $f(x) = (x+a)^2 - a^2$. Hence $$f(x) = x^2 %s 2ax$$"


@pytest.mark.parametrize(
    ("text", "right", "wrong"), [(RIDGE, "+", "-"), (ZEROED, "+", "-"), (ARROW, "-", "+"), (AGAIN, "+", "-")]
)
def test_a_row_must_follow_from_the_rows_before_it(steps, text, right, wrong):
    held, slipped = steps(text % right)[-1], steps(text % wrong)[-1]
    assert held.verdict.holds
    assert slipped.verdict == "refuted"
    assert slipped.edit.replace(" ", "") == f"{held.left}={held.right}".replace(" ", "")


def test_what_a_row_divides_by_is_listed(steps):
    assert any(
        r"a\ne0" in fact.replace(" ", "") for fact in steps("We need $ax = ab + ac$, so $x = b + c$.")[-1].assuming
    )


def test_a_wrong_middle_line_is_reported_once(steps):
    found = steps("$$(x+1)^2 = x^2 - 2x + 1 = x(x+2) + 1$$")
    assert [(step.verdict, step.reason_code, step.suspect) for step in found] == [
        ("refuted", None, None),
        ("undecided", "reported-above", None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "For a positive example $$w^T x + b = 1$$ and so, for a negative one, $$w^T x + b = -1$$",
        r"One is $$v = \frac{1}{n} \sum_i r_i^2$$ Hence the unbiased one is $$v = \frac{1}{n-1} \sum_i r_i^2$$",
        r"If $x \ge 0$ then $|x| + 2x = 3x$. Otherwise, $$|x| + 2x = x$$",
        r"$$\begin{aligned} x + y + z &= 6 \\ x + y - z &= 0 \\ x - y + z &= 2 \end{aligned}$$",
        "We have $2x + y = 7$ and $x - y = 2$.",
        r"对正类有 $$w^T x_i + b \ge 1$$ 对负类则有 $$w^T x_i + b \le -1$$",
        "The cross terms vanish, so $$v = a^2 + 2ab + b^2 = a^2 + b^2$$",
    ],
)
def test_another_case_is_not_reported(steps, text):
    assert not [step for step in steps(text) if step.verdict == "refuted" or step.suspect]


@pytest.mark.parametrize(
    "text",
    [
        r"Because $x$ is positive and $c$ negative $|x-c| = x-c$.",
        r"The variables are independent. $$SE[X_1 + \dots + X_n] = \sqrt{SE[X_1]^2 + \dots + SE[X_n]^2}$$",
        r"So $5 \gg 2 = 101_2 \gg 2 = 1_2 = 1$.",
        "Let $F_n = F_{n-1} + F_{n-2}$.\n\n# Later\n\n$$y = 2 (F_n + F_{n-1}) = 2 F_{n+1}$$",
        r"$$y = x \cdot r^2 / r = x * r^2$$",
        "Let $f(x) = x^2, g(x) = 2x + 1$. Then $${f[g(x)]}' = 2[g(x)] \\times g'(x) = 2[2x+1] \\times 2$$",
        "1. $Y = \\mu + b_i + b_u + d_{u,i} + e_{u,i}$.\n2. $Y = \\mu + b_i + b_u + d_{u,i} \\beta + e_{u,i}$.",
        r"当 $T=5$ 时, $0.632^T \approx 0.1$, 当 $T=10$ 时, $0.632^T \approx 0.01$。",
        r"即证明$(1-c)^m < e^{-mc}$，其中$c\in(0,1]$，$m$是正整数。",
        r"Putting (6.9) into (6.8), $$L = \frac12 w^T w - \sum_i a_i w^T x_i = -\frac12 w^T \sum_i a_i x_i$$",
        r"On a $\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]$, où $X$ et $Y$ ne dépendent pas l'un de l'autre.",
        r"$$L = \prod_{i=1}^n a_i \cdot (\sum_{i=1}^n b_i) = \sum_{i=1}^n \prod_{i=1}^n a_i b_i$$",
        r"Let $f(x) = \frac{\Gamma(2)}{B(a, b)} x^{a-1}$. If $a < 1$ and $b < 1$, $$\lim_{x \to 0^+} f(x) = \infty$$",
        r"$$\frac{\partial L}{\partial b} = 2(mb - y)$$ So $$b = \frac{y}{m}$$",
    ],
)
def test_a_true_step_is_not_reported(steps, text):
    assert not [step for step in steps(text) if step.verdict == "refuted" or step.suspect]


def test_a_result_with_a_guessed_shape_comes_back_from_the_cache(tmp_path):
    note = tmp_path / "note.md"
    note.write_text(r"$$(x - y)^T (x - y) = x^T x - 2 x^T y + y^T y$$")
    cold = check(note, jobs=1).steps
    assert cold[0].verdict.holds and cold[0].assuming
    assert check(note, jobs=1).steps == cold


@pytest.mark.parametrize(
    "text",
    [
        r"$$s = \sum_i \sum_j a_i a_j - \sum_i a_i a_j b_j = (\sum_i a_i)^2 - \sum_i a_i^2 b_i$$",
        "Take $\\mathbf{v} = [x, y]^\\top$ and\n\n$$\\mathbf{A} = \\begin{bmatrix}2&0\\\\0&1\\end{bmatrix}.$$\n\n"
        r"Then $\mathbf{v}\mathbf{A} = [2x, y]^\top$.",
    ],
)
def test_a_stray_index_on_the_left_and_a_product_the_wrong_way_round_are_refuted(steps, text):
    assert steps(text)[-1].verdict == "refuted"


def test_a_marked_claim_is_judged_whatever_it_looks_like(steps):
    assert steps("$$x^2 = 2x$$")[0].verdict == "given"
    assert steps("<!-- melon: claim -->\n$$x^2 = 2x$$")[0].verdict == "refuted"


def test_a_suspect_keeps_its_verdict_and_shows_its_edit(steps):
    (step,) = steps("Suppose that $(a-b)^2 = a^2 + 2ab + b^2$.")
    assert (step.verdict, step.suspect.code) == ("given", "one-edit")
    assert step.edit


@pytest.mark.parametrize(("stated", "suspects"), [("a^2 + 2ab", []), ("a^2 - 2ab", [1])])
def test_a_theorem_is_compared_with_the_end_of_its_proof(steps, stated, suspects):
    found = steps(f"**Theorem:** Let $a > 0$. Then $$v = {stated}$$\n\n**Proof:** $$v = a(a + 2b) = a^2 + 2ab$$")
    assert [step.line for step in found if step.suspect] == suspects


def test_a_value_that_inline_code_works_out_is_not_checked_and_costs_no_other_link(steps):
    found = steps(r"We get $\bar x = `r mean(x)`$. So $s = 2 + 3 = 6 = `{python} s`$.")
    assert [step.verdict for step in found] == ["given", "given", "refuted", "undecided"]
    assert found[-1].reason_code == "inline-code"


def test_a_dropped_term_may_vanish_only_if_the_note_says_more_of_its_letters(steps):
    chain = "$$(a+b)^2 = a^2 + 2ab + b^2 = a^2 + b^2$$"
    assert [steps(text)[-1].verdict for text in (chain, f"Of $a$ and $b$, one is nil. {chain}")] == [
        "refuted",
        "undecided",
    ]


@pytest.mark.parametrize(
    "step", [r"\int_0^1 z x \, dx = z \int_0^1 x \, dx", r"\sum_{x=1}^n z a_x = z \sum_{x=1}^n a_x"]
)
def test_a_name_does_not_leave_a_sum_or_an_integral_that_moves_it(steps, step):
    assert [steps(f"Let $z = {body}$. Then $$J = {step}$$")[-1].verdict.holds for body in ("c^2", "x^2")] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("step", "in_long_note"), [("(a + b)^3 = a^3 + b^3", "refuted"), ("(A + B)^T C = C^T A + C^T B + A", "undecided")]
)
def test_a_failure_that_no_edit_mends_refutes_only_in_school_notation_or_a_short_note(steps, step, in_long_note):
    earlier = "# Earlier\n\n" + "We speak of $a + b + c$ again. " * 6 + "\n\n# Now\n\n"
    assert [steps(f"{text}$$y = {step}$$")[-1].verdict for text in ("", earlier)] == ["refuted", in_long_note]
