"""What a note claims: the verdict of the last step of a short note."""

import pytest

from melon_proofs import limits
from melon_proofs.notes import review

F1 = r"""$P = \frac{TP}{TP+FP}$, $R = \frac{TP}{TP+FN}$. There are $m$ samples.
$$F1 = \frac{2PR}{P+R} = \frac{2TP}{m+TP-TN}$$"""


@pytest.mark.parametrize(
    "text",
    [
        "$y = 2x + 1$",
        "$k = k + 1$",
        r"$w \leftarrow w + \eta x$",
        r"$\theta := \theta - g$",
        "$a = 1$ and later $a = 2$",
        "$x^2 - 5x + 6 = 0$",
        "$f(x) = x^2$\n\n# Another section\n\n$f'(x) = 3x^2$",
        "$3x + 2 = x + 6$",
        r"The fixed point obeys $$x(1-x) = \frac{x}{2}$$",
        r"$$\mathbf{A}\mathbf{B} = \mathbf{B}\mathbf{A}$$",
        r"Suppose that $\ln(x+1) = \ln x + x$.",
        r"若 $(a+b)^2 = a^2+b^2$，则结束。",
        r"$$\min_w \|w\| \quad \text{s.t.} \quad (w+1)^2 \le w$$",
        r"$0 < \frac{x}{1+x} < 1$",
        r"$\beta = 1$ is neutral, and $\beta > 1$ favours recall.",
        r"$W^T W = I$",
        "The size is $= 3$.",
        "<!-- melon: skip -->\n$$1 + 1 = 3$$",
    ],
)
def test_what_is_only_laid_down_is_given(steps, text):
    assert steps(text)[-1].verdict == "given"


@pytest.mark.parametrize(
    "text",
    [
        r"$$s = x^T x - n \bar{x}^2 = \sum_{i=1}^n x_i^2 - \bar{x} \sum_{i=1}^n x_i$$",
        r"$$c = \sum_{i=1}^n x_i y_i - 2n\bar{x}\bar{y} = \sum_{i=1}^n (x_i y_i - \bar{y} x_i - \bar{x} y_i)$$",
        r"Let $n \ge 1$ be an integer. $$n^2 \le 2^n + 1$$",
        r"$$\|\mathbf{z}\|^2 + z^T \mathbf{z} = 2 \mathbf{z}^T \mathbf{z}$$",
        "$3*4*3+1=37$",
        "$a = (x+1)^2$ and again $a = x^2+2x+1$",
        r"$f(x) = x^3$, so $f'(x) = 3x^2$.",
        r"$f(x) = x^3$, so $f(2) = 8$.",
        r"For $x > 0$: $$\sqrt{x^2} + 1 = 1 + x$$",
        r"$$\sqrt{x^2} + 1 = 1 + x, \quad x > 0$$",
        r"$$y = (z+1)^2 = (2x+1)^2$$ where $z = 2x$.",
        "<!-- melon: assume x > 0 -->\n$$|x| + x = 2x$$",
        r"$a+b+c=n$, so $$r = \frac{a}{a+b+c} = \frac{a}{n}$$",
        r"$$y = (x+1)^2$$ $$= x^2+2x+1$$",
        r"$A = \arg\max_x x$ and $$y = (A+1)^2 = A^2+2A+1$$",
        r"$$\left(\frac{x}{2}\right) \cdot 2 = x$$",
        r"$$\arg\max_w (w+1)^2 = \arg\max_w (w^2+2w+1)$$",
        r"$g(x) = x^3$, so $\frac{dg}{dx}(x) = 3x^2$.",
        r"$$b = E[t - E(t)] = E(t) - E(t)$$",
        r"With $T=5$, $0.632^T \approx 0.1$.",
    ],
)
def test_true_steps_hold(steps, text):
    assert [step for step in steps(text) if step.verdict != "given"][-1].verdict.holds


@pytest.mark.parametrize(
    "text",
    [
        "$3*4*3+1=36$",
        r"Let $n \ge 1$ be an integer. $$n^2 \le 2^n$$",
        r"$$\sqrt{(x-1)^2} = x - 1$$",
        r"$$\lim_{n\to\infty} (1+\frac{2}{n})^n = e$$",
        "总数为 $2*3+1=8$\n下面逐个检查\n最后一个不成立",
        r"$\lim_{m\to\infty} (1-\frac{1}{m})^m = \frac{1}{2}$",
        "$(a+b)^2 = a^2+b^2$",
        r"$$\frac{1}{1+e^{x}} + \frac{1}{1+e^{-x}} = 2$$",
        r"$$d = (x+1)^2 - x(x+2) = 0$$",
        r"When $z > c$, $x = z - c < 0$.",
        r"$$g = \sum_i 2(x_i - \mu) = \sum_i (x_i - \mu)$$",
        "Expanding, $(x+1)^2 = x^2+1$.",
        "$y = (x+1)^2 = x^2+1$",
        r"$f(x) = x^3$, so $f'(x) = 3x^3$.",
        r"$f(x) = x^3$, so $f(2) = 6$.",
        r"$y = e^{\ln x + 1} = x$",
        r"$$s = \sum_{i=1}^n 2 x_i = 2 x_i$$",
        r"$$y = n(1-p) + np^2 = n(1-p+k^2)$$",
        r"Let $A \in \mathbb{R}^{2 \times 3}$. $$B = (A^T)^T A^T = A A$$",
    ],
)
def test_false_claims_are_refuted(steps, text):
    assert steps(text)[-1].verdict == "refuted"


@pytest.mark.parametrize(
    ("cue", "step", "fact"),
    [
        (
            "The matrix is symmetric.",
            r"\nabla_{\mathbf{x}} \mathbf{x}^T \mathbf{A} \mathbf{x} = 2 \mathbf{A} \mathbf{x}",
            "^T",
        ),
        ("各列是正交的。", r"\mathbf{z} = \mathbf{W}^T \mathbf{W} + \mathbf{W} = I + \mathbf{W}", "{W}"),
        ("They are independent.", "v = E[XY] = E[X]E[Y]", r"\perp"),
        ("数据已经中心化。", r"s = \sum_{i=1}^n (x_i + 1)^2 = \sum_{i=1}^n x_i^2 + n", "= 0"),
        ("The weights sum to one.", r"s = \sum_i w_i (c + w_i) = c + \sum_i w_i^2", "= 1"),
    ],
)
def test_a_side_fact_excuses_a_step_only_if_the_prose_hints_at_it(steps, cue, step, fact):
    hinted, bare = steps(f"{cue}\n$${step}$$")[-1], steps(f"$${step}$$")[-1]
    assert hinted.verdict == "undecided"
    assert fact in hinted.reason
    assert bare.verdict == "refuted"
    assert fact in bare.remark


@pytest.mark.parametrize(
    "text",
    [
        r"$$y = \sqrt{\sigma^2} + 1 = 1 + \sigma$$",
        r"$$s \le 1 \cdot (m+d) \le \frac{m}{d} (m+d) = t$$",
        r"$$\sum_i a_i = 0 \Rightarrow \sum_i (a_i + 1) = \sum_i a_i^2$$",
        "It is tempting, but wrong, to write $$y = (x+1)^2 = x^2+1$$",
        r"$\|x_i\| \le D$, so $$a = \|w + y_i x_i\|^2 = \|w\|^2 + \|x_i\|^2 + 2 y_i x_i^T w$$",
        r"$$b = (a+1) \cdot 2 < 4a$$",
        r"$$y = f(a) + f''(c) \cdot a^2 \ge f(a) + 0 \cdot f''(c)$$",
        r"For each $x_k$: $$\lambda = \ln x_1 + 1 = \ln x_2 + 1 = \ln x_k + 1$$",
        r"$$g = p_1(p_1+p_2) + p_2(p_1+p_2) = p_1 + p_2$$",
        r"$$a = f(x) \min(1, g(x)) = \min(f(x), f(x) g(x))$$",
        r"$$s = \sum_i y_i w_i = \begin{cases} \sum_i w_i & y_i = 1 \\ 0 & y_i = 0 \end{cases}$$",
        r"$$v = (a_1; a_2; b) + (0; 0; 0) = (a; b)$$",
        r"$$v = \frac{s}{\sqrt{s^2}} \int_{-\infty}^{\infty} e^{2sz-z^2} dz = \int_{-\infty}^{\infty} e^{2sz-z^2} dz$$",
        r"$$T(n) = 2T(n/2) + n = n \log n$$",
        r"Keeping only the terms in $a$, $$l = 1 + (a+1)^2 = (a+1)^2$$",
        "There are $10/3 = 3$ full batches.",
        r"That is $2 \cdot 10^9 \cdot 16 \cdot 32 = 10^{12}$ bytes.",
        r"$$v = E[(X-\mu)^2] = E[X^2] - \mu^2$$",
        r"$$y = (x+1)^2 \overset{\eqref{zero}}{=} x^2+1$$",
        r"$\hat{a} = 2b$ and $$y = (a+b)^2 = (a-b)^2 + 2a^2$$",
        "In arithmetic modulo two, $1 + 1 = 0$.",
        r"$$y = f(\lambda a) + f(b) \le \lambda f(a) + f(b)$$",
    ],
)
def test_what_the_note_may_mean_otherwise_is_not_refuted(steps, text):
    verdicts = [step.verdict for step in steps(text)]
    assert "undecided" in verdicts
    assert "refuted" not in verdicts


def test_a_letter_that_is_never_defined_gets_the_value_that_it_needs(steps):
    step = steps(F1, prove=True)[-1]
    assert (step.verdict, step.reason) == ("undecided", "holds if $m = TP+FP+FN+TN$, which `melon: assume` can state")


def test_a_step_stands_on_the_line_of_its_relation(steps):
    found = steps("Text.\n\n$$\n\\begin{aligned}\ny &= (x+1)^2 \\\\\n  &= x^2 - 2x + 1\n\\end{aligned}\n$$")
    assert [(step.line, step.verdict) for step in found] == [(5, "given"), (6, "refuted")]
    assert found[1].source_line == "  &= x^2 - 2x + 1"
    assert found[1].edit == "(x+1)^2 = x^2 + 2x + 1"


def test_an_earlier_example_does_not_outlive_its_section(steps):
    assert steps("Take $x = 0$.\n\n# Next\n\n$$y = (x+1)^2 = x^2 + 1$$")[-1].verdict == "refuted"


def test_the_premises_of_a_step_are_listed(steps):
    assert "f(x) = x^{3}" in steps(r"$f(x) = x^3$, so $f'(x) = 3x^2$.")[-1].assuming


def test_an_unusual_definition_of_precision_gets_a_remark(steps):
    (unusual,), (usual,) = steps(r"$P = \frac{TP}{TP+FN}$"), steps(r"$P = \frac{TP}{FP+TP}$")
    assert (unusual.verdict, usual.remark) == ("given", None)
    assert "precision" in unusual.remark


@pytest.mark.parametrize("text", ["$P = TP + FN$", "$TPR = TP / P$", r"$F_1 = \frac{2PR}{P+R}$"])
def test_usual_definitions_get_no_remark(steps, text):
    assert steps(text)[0].remark is None


def test_an_unread_side_does_not_hide_the_rest_of_its_chain(steps):
    verdicts = [step.verdict for step in steps("$$a = b + = 1 + 1 = 3$$")]
    assert verdicts == ["unread", "undecided", "refuted"]


def test_a_formula_with_no_relation_is_no_step(steps):
    assert steps(r"$x^2$ and $\foo($") == []


def test_a_fault_in_one_step_costs_only_that_step(steps, monkeypatch):
    ruling_on = review.ruling_on
    monkeypatch.setattr(review, "ruling_on", lambda case: {}["fault"] if case.link.relation == "<" else ruling_on(case))
    first, second = steps("$1 + 1 < 3$ and $1 + 1 = 3$")
    assert (first.verdict, second.verdict) == ("undecided", "refuted")
    assert "KeyError" in first.reason


def negative(letters):
    return "Let " + ", ".join(f"${letter} < 0$" for letter in letters) + ". "


@pytest.mark.parametrize(
    ("setting", "others"),
    [
        (negative("abcfghpqr"), "b+c+f+g+h+p+q+r"),
        (negative("a") + " ".join(f"Let $u_{{{k}}} > 0$." for k in range(limits.FACTS_IN_FORCE + 5)), "-1"),
    ],
    ids=["conditions on one step", "facts in force"],
)
def test_a_condition_that_a_limit_leaves_out_refutes_nothing(steps, setting, others):
    step = steps(rf"{setting} Then $$\sqrt{{a^2 ({others})^2}} = a ({others})$$")[-1]
    assert (step.verdict, step.suspect) == ("undecided", None)
    assert steps(rf"{setting} Also $$(x+1)^2 = x^2 - 2x + 1$$")[-1].verdict == "refuted"
