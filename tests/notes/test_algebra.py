"""Steps that rearrange their own names wrongly, in ways that no variant of the tree foretells."""

import pytest

from melon_proofs.reasons.suspects import Suspects

# Letters that are much spoken of may have properties that we missed, so a mere failure is not refuted.
SPOKEN_OF = "We have $w$, $x$, $y$, $z$ and $t$. " * 5
LOSS = r"Let $L(w) = \frac{1}{2t} \sum_{i=1}^n (y_i - w X_i)^2$. "
SLOPE = r"$$\frac{\partial L}{\partial w} = \frac{3}{t} \sum_{i=1}^n X_i (y_i - w X_i)$$"
SQUARE = r"$$q = (w^T x - y)^2 = (w^T x)^2 + y w^T x - y^2$$"


def grounds(results):
    return [result.suspect.why.code for result in results if result.suspect]


@pytest.mark.parametrize(
    "text",
    [
        LOSS + SLOPE,
        SQUARE,
        r"$$q = (w^T f(x) - y)^2 = (w^T f(x))^2 + y w^T f(x) - y^2$$",
    ],
)
def test_two_slips_in_one_step_are_a_suspect(steps, text):
    assert grounds(steps(SPOKEN_OF + text)) == [Suspects.FAILS_BY_ITSELF]


@pytest.mark.parametrize(
    "text",
    [
        r"Recall $y^3 + w^T x = \sin y$. " + SQUARE,
        r"$$q = (w^T x - y)^2 = (w^T x)^2 + t w^T x - y^2$$",
        r"$$q = y^T (W X W^T)^T W X W^T y = y^T W X^2 W^T y$$",
        r"$$q = w (x_t + x_{t-1})^2 + y^T y = w x_t x_{t-1} + 3 y^T y$$",
        r"$$q = f(w^T x + y^2) + f(y) = f(w^T x) + f(y^2) + 3 f(y)$$",
    ],
)
def test_a_failure_that_may_rest_on_something_is_not(steps, text):
    assert not any(result.is_finding for result in steps(SPOKEN_OF + text))


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        (r"$$q = \sum_{i=1}^n w_i (y_i - t) = \sum_{i=1}^n w y_i - t \sum_{i=1}^n w_i$$", "w_{i}y_{i}"),
        (r"$$q = f(\sum_{i=1}^n t x_i) = f(t \sum_{i=1}^{n-1} x_i + t x_i)$$", "x_{n}"),
        (r"$$q = \frac{1}{t} \|x - y\|^2 = \frac{1}{t} x^T x - 2 y^T x + y^T y$$", r"\frac{1}{t}(x^{T}x"),
    ],
)
def test_a_slip_in_the_build_is_shown(steps, text, mended):
    assert mended in str(steps(SPOKEN_OF + text)[-1].suspect.why)


@pytest.mark.parametrize(
    "text",
    [
        r"$$q = \sum_{i=1}^n w_i (y_i - t) = \sum_{i=1}^n z y_i - t \sum_{i=1}^n w_i$$",
        r"$$q = E[w x + y t] = E[w] x + y t$$",
    ],
)
def test_another_name_or_an_operator_is_no_slip(steps, text):
    assert not steps(SPOKEN_OF + text)[-1].is_finding


def test_a_defined_function_stands_for_an_undefined_one(steps):
    text = r"Let $g(z) = f(z x + (1-z) y)$. $$c \le t g(1) + (1-t) g(0) = t f(x) + (1-t) g(y)$$"
    assert steps(text)[-1].edit.endswith("f(y)")


def test_a_wrong_limit_is_found_though_its_terms_vanish_at_small_sizes(steps):
    left = r"\sum_{i=0}^d \binom{m-1}{i} + \sum_{i=0}^{d+1} \binom{m-1}{i}"
    assert steps(rf"$$c = {left} = \sum_{{i=0}}^d (\binom{{m-1}}{{i}} + \binom{{m-1}}{{i-1}})$$")[-1].edit
