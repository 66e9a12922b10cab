import pytest


@pytest.mark.parametrize(
    ("formula", "right", "wrong"),
    [
        (r"\mathrm{Var}(X+Y) = \mathrm{Var}(X) + \mathrm{Var}(Y) @ 2\mathrm{Cov}(X,Y)", "+", ""),
        (r"y = c + \frac{\log(a+1) @ \log(b+1)}{2} = c + \log\sqrt{(a+1)(b+1)}", "+", ""),
        (r"y = \frac12 \ln\frac{1}{1-r^2} = -\frac12 @\ln(1-r^2)", "", r"\ln"),
        (r"y = x_i^{-1} = \frac{1}{x@i}", "_", "^"),
        (r"P(@) = P(A,B) / P(A)", "B|A", "A|B"),
    ],
)
def test_the_slip_is_reported_where_the_letters_are_in_use(steps, formula, right, wrong):
    def reported(filling):
        note = f"We have met $X, Y, A, B, a, b, r, x$.\n\n$${formula.replace('@', filling)}$$"
        return [step for step in steps(note) if step.suspect or step.verdict == "refuted"]

    assert len(reported(wrong)) == 1
    assert not reported(right)


@pytest.mark.parametrize(
    "note",
    [
        r"Let $u = r - b$. $$|u - a| = |r - b - a| = |r - a| - |b|$$",
        r"$$g = \mathbb{E}_i \nabla f_i(\mathbf{x}) = \frac{1}{n} \sum_{i = 1}^n \nabla f_i(\mathbf{x})$$",
    ],
)
def test_a_failure_that_may_rest_on_what_goes_unsaid_is_no_suspect(steps, note):
    assert not any(step.suspect for step in steps(note))
