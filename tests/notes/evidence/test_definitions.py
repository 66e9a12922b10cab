"""Slips that show in the build of a definition, whatever it defines."""

import pytest

# The code, a note with a gap, what rightly fills it, and a typo.
NOTES = [
    ("index-misplaced", r"$$u_k = \sum_m g_{km} r_@$$", "m", "k"),
    ("index-misplaced", r"$$c(u) = \sum_v T(v|u) [1 + c(@)]$$", "v", "u"),
    ("index-misplaced", r"$$g_k = \sum_n e^{(n)} a_@^{(n)}$$", "k", "n"),
    ("normaliser-differs", r"$$r_k = \frac{e^{-b E_k}}{\sum_m e^{@ E_m}}$$", "-b", "-"),
    ("normaliser-differs", r"$$r_k = \frac{\exp(a_k c_n)}{\sum_m \exp(a_m c_@)}$$", "n", "k"),
    ("recurrence-stands-still", "The stock is $s_t = a s_{@} + d_t$.", "t-1", "t"),
    ("recurrence-stands-still", "The next point is $z_{k+1} = z_{@} + h d_k$.", "k", "k+1"),
    ("index-misplaced", r"$$m = \sum_{u'} @ \, q(u')$$", "u'", "u"),
    ("index-not-in-term", r"$$v(s) = \max_{a'} W(s, @)$$", "a'", "a"),
    ("index-not-in-term", r"$$F = \sum_{I \subseteq S} c_@$$", "I", "J"),
    ("index-not-in-term", r"$$r_i = \frac{e^{a_i}}{\sum_{j \in N_i} e^{a_@}}$$", "j", "i"),
    ("normaliser-differs", r"$$r = \frac{a_t f(x_{t+1})}{a_t f(x_{@}) + b_t}$$", "t+1", "t"),
    ("arg-lost", r"$$w^* = @\min_{w \in C} L(w, D)$$", r"\arg", ""),
    ("argument-unused", r"Fix $\alpha$. $$g(x; \alpha, b) = @^2 x + b$$", r"\alpha", r"\eta"),
    ("letter-from-nowhere", r"Fix $a$. $$g(n; a, b) = (n + a) b^@$$", "n", "y"),
    ("pattern-breaks", r"$$y = b_1 x_1 + b_2 x_2 + \dots + b_p x_p @ u_i$$", "+", ""),
    ("same-thing-twice", r"$$C = \sum_i \frac{y_i - @_i}{h_i}$$", "z", "y"),
    ("same-thing-twice", r"$$A = \min(1, \frac{f(u) g(@)}{f(v) g(u)})$$", "v", "u"),
    ("one-edit", r"We have $$\frac{\nabla q(x)}{q(x)} = @\log q(x)$$", r"\nabla", ""),
    ("cases-overlap", r"$$c = \begin{cases} a & u < 1 \\ b & u @ 1 \end{cases}$$", r"\ge", r"\le"),
    ("half-renamed", "$A = g(U_a x + V_a y + c_a)$ and $B = g(U_b x + V_@ y + c_b)$", "b", "a"),
    ("half-renamed", "$p = c_1 x + (2 - c_1) y$ and $q = c_2 z + (2 - c_@) y^2$", "2", "1"),
    ("half-renamed", r"$a \leftarrow a + h G(a)$ and $c \leftarrow c + h G(@)$", "c", "a"),
    ("out-of-step", "$$v = F(a M_a, b M_b, c M_@)$$", "c", "a"),
    ("out-of-step", "$$y = c_0 + c_1 u + c_2 u^@ + c_3 u^3$$", "2", "3"),
    (
        "out-of-step",
        r"$$B = \begin{pmatrix} b_{11} & b_{12} \\ b_{21} & b_{22} \\ b_{@} & b_{32} \end{pmatrix}$$",
        "31",
        "13",
    ),
    (
        "out-of-step",
        r"$$B = \begin{pmatrix} b_{11} & \dots & b_{1q} \\ \vdots \\ b_{p1} & \dots & b_{@} \end{pmatrix}$$",
        "pq",
        "qp",
    ),
    ("same-thing-twice", r"$$E = \sum_k \sum_m c_k c_m G(u_k, u_@)$$", "m", "k"),
    ("same-thing-twice", r"$$f(u) = \sum_k c_k G(u_k, @)$$", "u", "u_k"),
    ("same-thing-twice", r"$$r = \frac{a + b}{a @ b}$$", "-", "+"),
    ("same-thing-twice", r"$$SR = \frac{|U|}{|@|}$$", "V", "U"),
    ("same-thing-twice", r"$$r = \frac{c}{s_a s_@}$$", "b", "a"),
    ("same-thing-twice", r"$$r = \max(a - c, @ - c)$$", "b", "a"),
    ("same-thing-twice", "$$m = t u + (1 - t) @$$", "v", "u"),
]


@pytest.mark.parametrize(("code", "note", "right", "wrong"), NOTES)
def test_the_slip_is_found_and_the_right_note_is_left_alone(steps, code, note, right, wrong):
    assert [step.suspect.code for step in steps(note.replace("@", wrong)) if step.suspect] == [code]
    assert not any(step.suspect for step in steps(note.replace("@", right)))


@pytest.mark.parametrize(
    "note",
    [
        r"$$S_i = \sum_j (x_{ij} - m_i)^2$$",
        r"$$m_i = \sum_j x_{ij} / n_i$$",
        r"$$m_i = \sum_j \frac{1}{n_i} x_{ij}$$",
        r"$$p(x) = \sum_y p(y|x) p(x)$$",
        r"$$\mathrm{tr}(B) = \sum_k b_{kk}$$",
        r"$$r_k = \frac{w_k e^{a_k}}{\sum_m e^{a_m}}$$",
        r"$$r_k = \frac{\exp(u_k^T v)}{\sum_m \exp(v \cdot u_m)}$$",
        r"$$r_{ij} = \frac{\exp(a_{ij})}{\sum_k \exp(a_{kj})}$$",
        "$$w_j = w_j - h g_j$$",
        "$$x_t = x_t + d_t$$",
        r"$$s_t \leftarrow a s_t + d_t$$",
        "$$y_{t+1} = y_t + h f(y_{t+1})$$",
        "We look for a fixed point. It is $z_t = g(A z_t + u_t)$.",
        "Hence $y_t = c y_t + g_t$.",
        r"$$c = \begin{cases} 1 & p = 0.5 \\ -1 & p = 0.5 \end{cases}$$",
        "$h_1 = W_1 x_1 + b_1$ and $h_2 = W_2 h_1 + b_2$",
        r"$E = c\, u_1 \cdot u_1$ and $F = c\, u_1 \cdot u_2$",
        "$x_{t+1} = x_t + a x_t$ and $y_{t+1} = y_t + b x_t$",
        "$f(2) = 2^2 = 4$ and $f(3) = 3^2 = 9$",
        "$$y = u_0 + a u_1 + a u_2$$",
        r"$$S = \begin{pmatrix} s_{11} & s_{12} \\ s_{12} & s_{22} \end{pmatrix}$$",
        r"$$R = \begin{pmatrix} r_0 & r_1 \\ r_1 & r_0 \end{pmatrix}$$",
        r"$$g = \frac{\partial L}{\partial L}$$",
        "$$q = a x_1 x_1 + b x_1 x_2$$",
        "$$G_{ii} = u_i u_i$$",
        "$$r = v - v^T u_k u_k$$",
        r"$$t^* = \min_t \{t : f(t) > 0\}$$",
        r"$$L^* = \min_w L(w)$$",
        r"Fix $w$. $$p(y | x, \theta) = N(y | w x, \sigma^2)$$",
        r"$$p(t | x, \mathsf{t}) = g(x, t)$$",
        r"$$\tau(x) = \mathrm{fit}(Y \sim X)$$",
        "$$A_{ij} = A_{jk}$$",
        r"$$w_i = w_i - h \frac{\partial C}{\partial w_i} - h \frac{\partial C}{\partial w_j}$$",
        r"Take $u_1, \dots, u_M$. $$x = \sum_{i=1}^M a_i u_i + \sum_{i=M+1}^D b_i u_i$$",
    ],
)
def test_usual_writing_is_left_alone(steps, note):
    assert not any(step.suspect for step in steps(note))
