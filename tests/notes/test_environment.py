"""A premise must be in force, and what words say of a symbol is one."""

import pytest

WRONG = "$$y = (x+1)^2 = x^2 + 1$$"  # it holds at x = 0
GRADIENT = r"$$\nabla_{\mathbf{x}} \mathbf{x}^T \mathbf{A} \mathbf{x} = 2 \mathbf{A} \mathbf{x}$$"


@pytest.mark.parametrize(
    "text",
    [
        f"| at | value |\n|---|---|\n| $x = 0$ | small |\n| anywhere | {WRONG[1:-1]} |",
        f"For example, take $x = 0$.\n\nThe square is {WRONG}",
        f"Take $x = 0$. In general, {WRONG}",
        f"**Example.** Let $x = 0$.\n\n## Squares\n\n{WRONG}",
        f"Equality holds if and only if $x = 0$. The square is {WRONG}",
        f"当且仅当 $x = 0$ 时等号成立。平方是 {WRONG}",
        f"If $x = 0$, nothing moves. If it is larger, {WRONG}",
        f"{WRONG} Now let $x = 0$.",
        "Exercise. Show that $u = 3c$.\n\nSolution. We get $$2u = 6c$$",
        "**Theorem:** Let $c > 0$. Then $$u = 3c$$\n\n**Proof:** Hence $$2u = 6c$$",
        "Let $u = c^2$. So $u = 3c + g(c)$. So $u - g(c) = 3c$.",
        "Let $u = 3c$. So $u = 3c$.",
        f"If $\\mathbf{{A}}$ is symmetric, all is well.\n\nFor any matrix $\\mathbf{{A}}$, {GRADIENT}",
        f"$\\mathbf{{A}}$ is not symmetric. {GRADIENT}",
        f"$\\mathbf{{B}}$ is symmetric. {GRADIENT}",
    ],
)
def test_nothing_holds_by_what_is_not_in_force(steps, text):
    last = [step for step in steps(text) if step.left != "x"][-1]
    assert not last.verdict.holds


@pytest.mark.parametrize(
    ("text", "premise"),
    [
        (rf"$\mathbf{{A}}$ is symmetric, so {GRADIENT}", "^{T}"),
        (rf"{GRADIENT} where $\mathbf{{A}}$ is a symmetric matrix.", "^{T}"),
        (rf"{GRADIENT} 其中 $\mathbf{{A}}$ 是对称矩阵。", "^{T}"),
        (r"For a unit vector $u$, $$s = (u^T u + 1)^2 = 4$$", "u^{T}u=1"),
        (r"$x$ and $y$ are orthogonal: $$s = (x+y)^T (x+y) = x^T x + y^T y$$", "x^{T}y=0"),
        (r"$X$ 和 $Y$ 相互独立，所以 $$v = E[XY] = E[X]E[Y]$$", ""),
        (r"In two dimensions, $$s = \mathbf{v}^T \mathbf{v} = v_1^2 + v_2^2$$", ""),
    ],
)
def test_words_about_a_symbol_are_a_premise(steps, text, premise):
    step = [step for step in steps(text) if step.verdict != "given"][-1]
    assert step.verdict.holds
    assert premise in " ".join(step.assuming)


def test_a_letter_is_new_in_another_section(steps):
    assert steps("Let $a = \\tanh(z)$.\n\n## Algebra\n\n$$(a+b)^2 = a^2 + b^2$$")[-1].verdict == "refuted"


def test_a_function_is_still_known_in_another_section(steps):
    assert steps("Let $f(x) = x^3$.\n\n## Slope\n\nSo $f'(x) = 3x^2$.")[-1].verdict.holds


def test_a_comment_beats_a_definition_and_a_guess(steps):
    defined = steps("<!-- melon: assume k = 2a -->\nLet $k = 3a$. $$y = k + a = 3a$$")
    assert defined[-1].verdict.holds
    guessed, bounded = (
        steps(lead + r"$$y = \sqrt{t^2} + 1 = 1 + t$$") for lead in ("", "<!-- melon: assume t > -5 -->\n")
    )
    assert (guessed[-1].reason_code, bounded[-1].verdict) == ("holds-if", "refuted")


def test_an_event_whose_probability_is_spoken_of_is_no_fact(steps):
    text = "The probability that $X = Y$ is small. So $$q = P(X > Y) = P(X < Y)$$"
    assert not steps(text)[-1].verdict.holds
