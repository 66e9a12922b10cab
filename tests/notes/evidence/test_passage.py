import pytest

# The code, a note with a gap, what rightly fills it, and a typo.
NOTES = [
    ("range-differs", r"Take $x_1, \dots, x_N$ for some $N$. $$S = \sum_{i=1}^@ x_i$$", "N", "n"),
    ("range-differs", r"Of $p_1, \dots, p_k$ and $\prod_{i=1}^k p_i$, we use $n = p_1 p_2 \cdots p_@$.", "k", "n"),
    ("mean-miscounted", r"There are $K$ folds. $$m = \frac{1}{@} \sum_{b=1}^K e_b$$", "K", "B"),
    ("mean-miscounted", r"There are $K$ folds. $$m = \frac{1}{@} \sum_{b=1}^K e_b$$", "Z", "k"),
    ("index-from-nowhere", r"Fix $c$. $$F(x) = \sum_{i=0}^\infty a_i (x-c)^@$$", "i", "k"),
    ("half-renamed", r"$v_1 = \sum_i X_{i,1}^2$ and $v_2 = \sum_i X_{i,@}^2$", "2", "1"),
    ("out-of-step", r"$$y_1 = a x_1 \\ y_2 = a x_2 \\ y_3 = a x_@$$", "3", "2"),
    ("half-renamed", r"$$g_i = \frac{a_i p(x|m_i)}{\sum_l a_l p(x|m_@)}$$", "l", "i"),
    ("subscript-differs", r"$$y = F(x_j) + G(x_j) = H(x_j, x@) = K(x_j)$$", "_j", ""),
    ("index-not-in-term", r"We solve $$\min_w L(w) + \lambda \sum_{i=1}^d w_@^2$$", "i", "j"),
    ("two-values", r"$E[S] = n p$ and $@[S] = n p q$", r"\mathrm{Var}", "E"),
    ("same-thing-twice", r"$$H = -p(0) \log p(0) - p(@) \log p(@)$$", "1", "0"),
]


@pytest.mark.parametrize(("code", "note", "right", "wrong"), NOTES)
def test_the_typo_is_found_and_the_right_note_is_left_alone(steps, code, note, right, wrong):
    assert [step.suspect.code for step in steps(note.replace("@", wrong)) if step.suspect] == [code]
    assert not any(step.suspect for step in steps(note.replace("@", right)))


@pytest.mark.parametrize(
    "note",
    [
        r"Fix $c$ and the power $k$. $$F(x) = \sum_{i=0}^\infty a_i (x-c)^k$$",
        r"With $K$ folds and B runs, $$m = \frac{1}{B} \sum_{b=1}^K e_b$$",
        "$a_{1,1}^2 + a_{2,1}^2 = c$ and $a_{1,2}^2 + a_{2,2}^2 = c$",
    ],
)
def test_a_letter_that_is_accounted_for_is_left_alone(steps, note):
    assert not any(step.suspect for step in steps(note))


@pytest.mark.parametrize("note", [r"$$\sum_{i=1}^d w_i^2$$", r"$$\sum_{i=1}^d$$", r"See $\sum_{i=1}^d w_j$."])
def test_a_formula_without_a_relation_is_no_step_unless_it_is_displayed_and_flawed(steps, note):
    assert steps(note) == []
