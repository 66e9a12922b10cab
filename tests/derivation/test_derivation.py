import pytest

from melon_proofs import derivation, derive, prove
from melon_proofs.formula.tree import Compare, number
from melon_proofs.reasons.rules import By
from melon_proofs.report.math_text import math_text
from melon_proofs.symbolic.derive.plans import Line, Plan

COUNTS = [r"P = \frac{TP}{TP+FP}", r"R = \frac{TP}{TP+FN}", "m = TP+FP+FN+TN"]
F_BETA = r"\frac{(1+\beta^2)PR}{\beta^2 P + R}"
SCORES = [f"F(P, R) = {F_BETA}", "P > 0", "R > 0", r"\beta > 0"]
DESIGN = [r"X \in \mathbb{R}^{m \times d}", r"w \in \mathbb{R}^d", r"y \in \mathbb{R}^m"]
SQUARE = [r"A \in \mathbb{R}^{n \times n}", r"x \in \mathbb{R}^n"]
SOFTMAX = r"s_i = \frac{e^{z_i}}{\sum_{k=1}^{K} e^{z_k}}"
TARGETS = [r"X \subseteq \mathcal{X}", r"h \in \{0,1\}^{\mathcal{X}}"]
UNSEEN = r"\sum_{x \in \mathcal{X}-X} P(x)"


@pytest.mark.parametrize(
    ("latex", "given", "names", "result"),
    [
        (r"\lim_{m \to \infty} (1 - \frac{1}{m})^m", [], [], "1/e"),
        (r"\lim_{n \to \infty} (1 + \frac{x}{n})^n", [], [], "eˣ"),
        (r"\frac{2PR}{P+R}", COUNTS, ["TP", "TN", "m"], "2TP/(m + TP − TN)"),
        (F_BETA, COUNTS, ["TP", "FP", "FN"], "TP(β² + 1)/(FP + TP + β²(FN + TP))"),
        (r"\lim_{\beta \to 0} " + F_BETA, COUNTS, ["P"], "P"),
        (r"\lim_{\beta \to \infty} " + F_BETA, COUNTS, ["R"], "R"),
        ("F(P, R) - F(R, P)", SCORES, [], "PR(R − P)(β − 1)(β + 1)(β² + 1)/((P + Rβ²)(Pβ² + R))"),
        (r"\operatorname{sign}(F(P, R) - F(R, P))", SCORES, [], "sign((R − P)(β − 1))"),
        (r"\sum_{s \in \{0,1\}^{d}} \prod_{j=1}^{d} n_j^{s(j)} + 1", [], [], "∏ᵢ₌₁ᵈ (nᵢ + 1) + 1"),
        (r"\sum_{s \in \{0,1\}^{d}} \prod_{j=1}^{d} n_j^{s(j)}", [r"n_j \ge 2"], [], "∏ᵢ₌₁ᵈ (nᵢ + 1)"),
        (r"\prod_{i=1}^{n} e^{x_i}", [], [], "e^(∑ᵢ₌₁ⁿ xᵢ)"),
        (r"\frac{d}{dx} \max(0, x)", [], [], "𝕀(x > 0)"),
        (r"\frac{\partial s_i}{\partial z_j}", [SOFTMAX], ["s_i", "s_j"], "sᵢ(𝕀(i = j) − sⱼ)"),
        (r"\mathrm{Var}(aX + b)", [], [r"\mathrm{Var}(X)", "a"], "a²Var(X)"),
        (r"\sum_{k=1}^{n} k^2", [], [], "n(n + 1)(2n + 1)/6"),
        (r"\sum_{k=1}^{n} \frac{1}{k(k+1)}", [], [], "n/(n + 1)"),
        (r"\sum_{k=0}^{n} r^k", [], [], "(1 − rⁿ⁺¹)/(1 − r)"),
        (r"\sum_{i=1}^{n} x_i", [r"\mu = \frac{1}{n} \sum_{j=1}^{n} x_j"], [r"\mu"], "nμ"),
        (r"\frac{d}{dx} \frac{1}{1+e^{-x}}", [], [], "e⁻ˣ/(1 + e⁻ˣ)²"),
        (r"\frac{d}{dx} \sigma(x)", [r"\sigma(z) = \frac{1}{1+e^{-z}}"], [r"\sigma(x)"], "σ(x)(1 − σ(x))"),
        (r"\frac{d}{dx} |x|", [], [], "sign(x)"),
        (r"\int_0^1 x^2 dx", [], [], "1/3"),
        (r"\int x e^x dx", [], [], "(x − 1)eˣ + C"),
        ("x^2 + 2x + 1", [], [], "(x + 1)²"),
        (r"\nabla_w \|Xw - y\|^2", DESIGN, [], "2Xᵀ(Xw − y)"),
        (r"\nabla_x x^\top A x", SQUARE, [], "(A + Aᵀ)x"),
        (r"\nabla_x x^\top A x", [*SQUARE, r"A = A^\top"], [], "2Ax"),
        (r"\frac{\partial}{\partial A} x^\top A x", SQUARE, [], "xxᵀ"),
        (r"\frac{\partial}{\partial A} \ln \det A", SQUARE, [], "(A⁻¹)ᵀ"),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}^{-1}", [], [], "[−2, 1; 3/2, −1/2]"),
    ],
)
def test_the_result_is_found_and_reads_back(latex, given, names, result):
    found = derive(latex, given, names)
    assert math_text(found.result).replace("·", "") == result
    assert {step.verdict for step in found.steps} == {"proved"}
    assert prove(f"{latex} = {found.result}", given)


@pytest.mark.parametrize(("values", "count"), [((2, 3, 2), "37"), ((2, 3, 3), "49"), ((3, 3, 3), "65")])
def test_the_hypothesis_count_has_its_instances(values, count):
    given = [f"n_{j} = {value}" for j, value in enumerate(values, 1)]
    assert derive(r"\prod_{j=1}^{3} \sum_{b=0}^{1} n_j^b + 1", given).result == count


def test_no_free_lunch_comes_line_by_line_from_the_definition():
    error = rf"E(f) = \sum_h {UNSEEN} \mathbb{{I}}(h(x) \ne f(x)) P(h \mid X, \mathfrak{{L}})"
    given = [*TARGETS, r"f \in \{0,1\}^{\mathcal{X}}", error, r"\sum_h P(h \mid X, \mathfrak{L}) = 1"]
    found = derive(r"\sum_f E(f)", given)
    lines = [math_text(step.right) for step in found.steps]
    assert lines[1].endswith("∑_(f ∈ {0, 1}^𝒳) 𝕀(h(x) ≠ f(x))")
    assert lines[-1] == "2^(|𝒳| − 1) ∑_(x ∈ 𝒳 − X) P(x)"
    assert {step.verdict for step in found.steps} == {"proved"}
    assert "sum-over-functions" in found.steps[2].lemmas


def test_no_free_lunch_for_a_learner_that_reads_the_training_labels():
    given = [*TARGETS, r"g \in \{0,1\}^{X}", r"u \in \{0,1\}^{\mathcal{X}-X}", r"\sum_h P(h \mid g) = 1"]
    found = derive(rf"\sum_g \sum_u \sum_h {UNSEEN} \mathbb{{I}}(h(x) \ne u(x)) P(h \mid g)", given)
    assert math_text(found.result) == "2^(|𝒳| − 1) ∑_(x ∈ 𝒳 − X) P(x)"


@pytest.mark.parametrize(
    ("latex", "given", "names"),
    [
        (r"\sum_{k=1}^{n} \frac{1}{k}", [], []),
        (r"\sum_{i=1}^{n} x_i", [], []),
        (r"\sum_{k=0}^{n} \binom{n}{k} (n-k)!", [], []),  # SymPy says e n!
        (r"\lim_{x \to 0} \frac{|x|}{x}", [], []),
        (r"\frac{2PR}{P+R}", COUNTS, ["TP", "TN"]),
        ("x + y", [], ["x"]),
        ("x + y", [], []),
        ("y + x", [], []),
    ],
)
def test_no_result_is_made_up(latex, given, names):
    found = derive(latex, given, names)
    assert not found and "no closed form" in found.reason


def test_a_wrong_proposal_is_not_reported(monkeypatch):
    def seven(way, question, setting, seconds):
        claim = Compare(question.value, "=", number(7))
        return [Plan((Line(By.SYMPY(), claim, (claim,), setting),), (number(7),))]

    monkeypatch.setattr(derivation, "call_limited", seven)
    found = derive(r"\sum_{k=1}^{3} k")
    assert found.result is None and found.steps[0].verdict == "refuted"


def test_a_number_comes_with_its_first_digits():
    assert derive(r"\lim_{m \to \infty} (1 - 1/m)^m").decimal == "0.367879"
    assert derive(r"3 \cdot 4").decimal is None


def test_a_stationary_point_that_is_best_only_for_short_families_is_no_result():
    coupled = r"\arg\min_{x,b} \sum_{i=1}^n x_i^2 - \frac{1}{%s} \sum_{i=1}^n x_i b + b^2"
    assert derive(coupled % "2").result is None  # unbounded from n = 17
    assert derive(coupled % "n").result is not None
