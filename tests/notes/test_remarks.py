"""What authors put round a formula, and the loose forms that they write it in. None of it may cost a verdict."""

import pytest

from melon_proofs import Verdict

SQUARE = "$$y = (a+b)^2 = a^2 {sign} 2ab + b^2{ending}$$"
ENDINGS = [
    r" \ \ (2)",
    r" \;\;(2.1.3)",
    r" ~~~~(2-1)",
    r" \hfill (2)",
    r" \hspace{10pt} (2a)",
    r" \space\space (*)",
    r" \ \ [12]",
    r" \ \ (Eq.2)",
    r" \ \ (式2)",
    r" ......(2)",
    r" ----(2)",
    r" \cdots\cdots (3)",
    r" \ \ \ \ x > 0",
    r" \ \ \ \ z = (a-b)^2",
    r" \ \ \ \ i = 1, 2, ..., n",
    r"\ (\text{by expansion})",
    r" \text{(expand)}",
    "(完全平方)",
    "（令y=t-x）",
]


def verdicts(results):
    return [result.verdict for result in results]


def findings(results):
    return [result for result in results if result.is_finding]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_label_or_a_remark_is_no_factor(steps, ending):
    assert steps(SQUARE.format(sign="+", ending=ending))[1].verdict.holds
    assert steps(SQUARE.format(sign="-", ending=ending))[1].verdict is Verdict.REFUTED


@pytest.mark.parametrize("label", [r"(a) \ \ ", r"(iii) \;\; ", "关系式1："])
def test_nor_is_a_label_in_front(steps, label):
    assert steps(f"$${label}(a+b)^2 = a^2 + 2ab + b^2$$")[-1].verdict.holds


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (r"$$s = \int_0^1 x \;\;\; dx = %s$$", "1/2", "1/3"),
        (r"$$y = (a+b).(a-b) = a^2 %s b^2$$", "-", "+"),
        (r"$$y = \frac{1}{2}.\frac{1}{3} = \frac{1}{%s}$$", "6", "5"),
        (r"$$y = a.b + a.c = a.(b %s c)$$", "+", "-"),
        (r"$$y = 0,5 \cdot 4 = %s$$", "2", "20"),
        (r"$$y = 1/6 = 0.1\overline{%s}$$", "6", "5"),
        (r"$$y = 2000 \times 31 = %s万$$", "6.2", "7.2"),
        (r"Let $L = (y - wx)^2$. $$\frac{\delta L}{\delta w} = %s x (y - wx)$$", "-2", "2"),
        (r"$$y = \ln \prod_i p_i^2 = %s \Sigma_i \ln |p_i|$$", "2", "3"),
        (r"$$q = P(A/B) = P(AB) %s P(B)$$", "/", r"\cdot"),
        (r"$$q = P(好瓜|青绿) = \frac{P(青绿|好瓜) P(%s)}{P(青绿)}$$", "好瓜", "好瓜) (2"),
        (r"$$q = P(a < X \le b) = P(X \le b) %s P(X \le a)$$", "-", "+"),
        (r"$$y = \sum_i (x_i - \mu) = \sum_i x_i %s n \mu$$", "-", "+"),
        (
            r"Let $S = \frac{1}{n} \sum_{i=1}^n X_i$. $$q = E(S^2) = n^{-%s} E \left( \sum_{i=1}^n X_i \right)^2$$",
            "2",
            "1",
        ),
        (r"Let $F$ be the CDF of $X$. $$q = 1 - P(X > x) + 1 = 1 %s F(x)$$", "+", "-"),
        (r"设 $X$ 的分布函数为 $F(x)$。$$q = 1 - P(X > x) + 1 = 1 %s F(x)$$", "+", "-"),
    ],
)
def test_a_loose_form_is_read_as_it_is_meant(steps, text, right, wrong):
    assert steps(text % right)[-1].verdict.holds
    assert not steps(text % wrong)[-1].verdict.holds


@pytest.mark.parametrize(
    "text",
    [
        "$$y = (a+b)^2 = a^2 + 2ab + b^2 (2)$$",
        r"$$q = P(X \ge x) = 1 - P(X \le x)$$",
        r"$$y = \frac12 (u - wx)^2 + C = \frac12 w^2 x^2 - wxu + C$$",
        r"$$y = \sum_{i=1}^n x_i^2 - 2 x_i c + c^2 = \sum_{i=1}^n (x_i - c)^2$$",
        r"$$y = 2 \times 3 \ m = 6 \ m = 600 \ cm$$",
        r"$$y = 0101 + 0011 = 1000$$",
        r"$$y = (32 - 5)/2 + 1 = 14$$",
        r"$$y = 30 / 120 \times 100 = 25 \%$$",
        r"$$y = \frac{1}{1 + e^{30}} = 0$$",
        r"Let $P(X = 2) = 0.7$. So $P(X = 3) = 0.1$.",
        r"Let $P(X = 5) = 0.8$. So $P(X = 3) = 0.2$.",
    ],
)
def test_what_holds_only_if_read_kindly_is_neither_shown_nor_reported(steps, text):
    results = steps(text)
    assert results[-1].verdict is Verdict.UNDECIDED
    assert not findings(results)


def test_a_count_has_ties(steps):
    assert steps(r"$$q = P(X \ge k) = 1 - P(X \le k)$$")[-1].verdict is Verdict.REFUTED


@pytest.mark.parametrize(
    "text",
    [
        "Does $%s$? No.",
        "In general we cannot say $%s$.",
        "The book prints $%s$, but it should be $(a+b)^2 = a^2 + 2ab + b^2$.",
        "原书中是 $%s$，应改为 $(a+b)^2 = a^2 + 2ab + b^2$。",
        "下面的推导是错误的：$$%s$$",
        "Which is right? (A) $%s$ (B) $a = a$",
        "下列等式正确的是（ ）A. $%s$",
        "❌ $%s$",
        r"$$%s \quad \text{(wrong!)}$$",
        "$$%s ?$$",
    ],
)
def test_a_formula_that_is_asked_about_or_called_wrong_is_not_reported(steps, text):
    formula = "(a+b)^2 = a^2 - 2ab + b^2"
    assert not findings(steps(text % formula))
    assert Verdict.REFUTED in verdicts(steps(f"The square is ${formula}$."))
