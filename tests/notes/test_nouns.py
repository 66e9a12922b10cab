"""What words call a letter binds its reading, and a property that we do not know holds a refutation back."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        r"Let $u$ and $v$ be vectors. Then $$(u \cdot v)^2 = (u \cdot u)(v \cdot v)$$",
        r"For vectors $a, b, c$, $$(a \cdot b) c = a (b \cdot c)$$",
        r"For vectors $a, b$, $$|a \cdot b| = |a| |b|$$",
        r"设 $a, b$ 为向量，则 $$(a \cdot b)^2 = a^2 b^2$$",
        "Let $a$ and $b$ be matrices. Then $$(a+b)^2 = a^2 + 2ab + b^2$$",
        "Let $A$ and $B$ be operators. Then $$(A+B)^2 = A^2 + 2AB + B^2$$",
        "For quaternions $p$ and $q$, $$(p+q)(p-q) = p^2 - q^2$$",
        "Let $g$ and $h$ be elements of a group. Then $$(gh)^{-1} = g^{-1} h^{-1}$$",
        "Let $z$ be a complex number. Then $$|z|^2 = z^2$$",
        r"For any $z \in \mathbb{C}$, $$z^2 \ge 0$$",
        "设 $z$ 为复数，则 $$|z|^2 = z^2$$",
        r"Let $y$ be a function of $x$. Then $$\frac{d}{dx}(xy) = y$$",
        r"Since $\sigma$ depends on $\mu$, $$\frac{d}{d\mu} (\mu \sigma) = \sigma$$",
        r"设 $y$ 是 $x$ 的函数，则 $$\frac{d}{dx}(xy) = y$$",
    ],
)
def test_what_holds_of_real_numbers_alone_is_neither_vouched_for_nor_given(steps, text):
    assert steps(text)[-1].verdict in ("undecided", "refuted")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $u$ and $v$ be vectors. Then $$(u + v) \cdot (u - v) = u \cdot u - v \cdot v$$",
        r"Let $u$ be a vector. Now $u$ is a scalar, so $$(u + 1)^3 = u^3 + 3u^2 + 3u + 1$$",
        "Let $z$ and $w$ be complex numbers. Then $$(z+w)^2 = z^2 + 2zw + w^2$$",
        r"For $z \in \mathbb{C}$, $$e^{2z} = e^z e^z$$",
        r"For sets $A$ and $B$, $$\frac{|A|}{|A| + |B|} = 1 - \frac{|B|}{|A| + |B|}$$",
        r"For events $A$ and $B$, $$P(A \cup B) = P(A) + P(B) - P(A \cap B)$$",
        r"Let $y$ be a function of $x$. Then $$\frac{d}{dx}(xy) = y + x \frac{dy}{dx}$$",
        r"Let $y$ be a function of $t$. Then $$\frac{d}{dx}(xy) = y$$",
        "Let $A$ be skew-symmetric. Then $$x^T A^T x = -x^T A x$$",
    ],
)
def test_what_holds_of_them_too_is_shown(steps, text):
    assert steps(text)[-1].verdict.holds


@pytest.mark.parametrize("words", ["Let $n$ be odd. Then", "$n$ is an odd integer, so", "设 $n$ 为奇数，则"])
def test_a_property_that_gives_no_premise_holds_a_refutation_back(steps, words):
    assert steps(f"{words} $$y = (-x)^n = -x^n$$")[-1].reason_code == "property-unused"


@pytest.mark.parametrize(
    "words", ["Let $x$ be real.", "Let $x$ be the input.", "Let $n$ be odd.", "$x$ is a fixed number."]
)
def test_a_name_or_a_property_of_another_letter_does_not(steps, words):
    assert steps(f"{words} Then $$y = (x+1)^2 = x^2 - 2x + 1$$")[-1].verdict == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        r"By Stirling's formula, $$n! = \sqrt{2\pi n} (n/e)^n$$",
        r"Expanding to second order, $$\ln(1+x) = x - \frac{x^2}{2}$$",
        r"For small $\theta$, $$\sin\theta = \theta$$",
        "Over $GF(2)$, $$(a+b)^2 = a^2 + b^2$$",
        "In hexadecimal, $$9 + 7 = 10$$",
        "Find the error: $$(x+1)^2 = x^2 + x + 1$$",
        "判断正误：$(a+b)^2 = a^2 + b^2$。",
        "Equality $(a+b)^2 = a^2+b^2$ holds only when $ab = 0$.",
    ],
)
def test_what_is_not_meant_as_an_identity_is_not_refuted(steps, text):
    assert all(step.verdict != "refuted" for step in steps(text))
