import pytest

from melon_proofs import prove
from melon_proofs.reading.dialect import NOTES
from melon_proofs.reading.readings import Scope, readings, scope_of, steps_of
from tests.reading.chance.pairs import check_pair, result

ELBO = r"\mathbb{E}_{q_\phi(z|x)}[\log p_\theta(x|z)] - D_{KL}(q_\phi(z|x) \| p(z))"
EM = r"\sum_i \sum_{z^{(i)}} Q_i(z^{(i)}) \log \frac{p(x^{(i)}, z^{(i)}; \theta)}{Q_i(z^{(i)})}"
BACKUP = r"\sum_a \pi(a|s) \sum_{s',r} p(s',r|s,a)"


@pytest.mark.parametrize(
    ("left", "right", "wrong", "given"),
    [
        ("E[E[X|Y]]", "E[X]", "E[Y]", []),
        ("Var(X)", "E[Var(X|Y)] + Var(E[X|Y])", "E[Var(X|Y)]", []),
        ("E[XY|Y]", "Y E[X|Y]", "Y E[X]", []),
        ("E[X|Y]", "E[X]", "E[Y]", [r"X \perp Y"]),
        ("E[X]", "E[X|A] P(A) + E[X|A^c] P(A^c)", "E[X|A] + E[X|A^c]", []),
        ("E[X]", r"\sum_x x P(X=x)", r"\sum_x x^2 P(X=x)", []),
        ("E[X]", r"\int x p(x) dx", r"\int p(x) dx", []),
        ("E[X]", r"\sum_y E[X|Y=y] P(Y=y)", r"\sum_y E[X|Y=y]", []),
        (r"E(X - \mu)^2", "Var(X)", "E[X^2]", [r"\mu = E[X]"]),
        ("EX^2 - (EX)^2", "DX", "EX^2", []),
        (r"\sigma(X)^2", "Var(X)", "E[X^2]", []),
        ("E[1_A]", "P(A)", "1 - P(A)", []),
        (r"p(A \cup B)", r"p(A) + p(B) - p(A \cap B)", "p(A) + p(B)", []),
        (r"E[X^2] - \mu_X^2", r"\sigma_X^2", r"\sigma_X", []),
        ("E(ax + by + c)", "aE(x) + bE(y) + c", "aE(x) + bE(y)", []),
        ("E[X_1 X_2]", "E[X_1] E[X_2]", "E[X_1]^2", [r"X_1 \perp X_2"]),
        ("Cov(AX)", "A Cov(X) A^T", "A Cov(X)", []),
        (r"E[(\hat\theta - \theta)^2]", r"Var(\hat\theta) + (E[\hat\theta] - \theta)^2", r"Var(\hat\theta)", []),
        ("P(A + B)", "P(A) + P(B) - P(AB)", "P(A) + P(B)", []),
        ("P(A)", r"\sum_i P(A|B_i) P(B_i)", r"\sum_i P(A|B_i)", []),
        ("p(x, y | z)", "p(x|z) p(y|z)", "p(x) p(y)", [r"x \perp y \mid z"]),
        ("f_X(x)", r"\int f_{X,Y}(x, y) dy", r"\int f_{X|Y}(x|y) dy", []),
        (r"\int_{A,B} P(A,B)", r"\int_A P(A) \int_B P(B|A)", r"\int_A \int_B P(B|A)", []),
        (r"\langle \log p(x) \rangle_{q(x)}", r"\sum_x q(x) \log p(x)", r"\sum_x p(x) \log q(x)", []),
        (r"\sum_z p(x^{(i)}, z^{(i)}; \theta)", r"p(x^{(i)}; \theta)", "1", []),
        (r"\sum_x \nabla_\theta p_\theta(x)", "0", "1", []),
        (r"\sum_z p(\mathbf{x}, \mathbf{z})", r"p(\mathbf{x})", "1", []),
        ("p(x_{1:T})", r"\prod_{t=1}^T p(x_t | x_{<t})", r"\prod_{t=2}^T p(x_t | x_{<t})", []),
        (r"p(x_1, \dots, x_n)", r"p(x_1) p(x_2|x_1) \cdots p(x_n | x_{n-1}, \dots, x_1)", "p(x_1)", []),
        ("Var(X + Y)", "7", "5", ["Var(X) = 2", "Var(Y) = 3", "Cov(X, Y) = 1"]),
        ("D(2X + 1)", "16", "9", ["D(X) = 4"]),
        ("I(X; Y)", "H(X) - H(X|Y)", "H(X) + H(X|Y)", []),
        ("I(X; Y)", r"KL(p(x,y) \| p(x) p(y))", r"H(X, Y)", []),
        ("H(p, q)", r"H(p) + KL(p \| q)", r"H(p) + KL(q \| p)", []),
        (r"KL(p \| q)", r"\sum_i p_i \log \frac{p_i}{q_i}", r"\sum_i q_i \log \frac{p_i}{q_i}", []),
        (r"\log p_\theta(x)", rf"\ge {ELBO}", rf"\le {ELBO}", []),
        (r"\sum_i \log p(x^{(i)}; \theta)", rf"\ge {EM}", rf"\le {EM}", []),
        (r"E_\pi[G_t | S_t = s]", rf"{BACKUP} [r + \gamma v_\pi(s')]", rf"{BACKUP} [r + v_\pi(s')]", []),
        (r"V^\pi(s)", r"\sum_a \pi(a|s) Q^\pi(s,a)", r"\sum_a Q^\pi(s,a)", []),
    ],
)
def test_what_holds_for_every_distribution(left, right, wrong, given):
    check_pair(left, right, wrong, given)


@pytest.mark.parametrize(
    ("latex", "given"),
    [
        (r"p(x) \le 1", []),
        (r"p(x, y) \le p(x)", []),
        (r"p(x, y) \le p(x)", [r"x, y \in \mathbb{R}"]),
        (r"\int p(x)^2 dx \le 1", []),
        (r"\int_A p(x) dx = \int p(x) dx", []),
        (r"h(X|Y) \ge 0", []),
        (r"E[X^2] < \infty", []),
        (r"Var(\sum_i a_i x_i) = 0", ["Var(x) = 1"]),
        (r"E_{q(z)}[(z - E[z])^2] = 0", []),
        (r"p(x) p(x'|x) = p(x') p(x|x')", []),
        (r"p(x|z) = \sum_y p(x|y) p(y|z)", []),
        (r"p(x, y | z) = p(x|z) p(y|z)", [r"x \perp y"]),
        (r"\sum_{x \in A} p(x) = 1", []),
        ("E_p[X] = E_q[X]", []),
        (r"E_\theta[X] = E_{\theta'}[X]", []),
        ("E_X[XY] = E_Y[XY]", []),
        (r"P(A \cap B) > 0", []),
        (r"E_\pi[G_t | S_t = s] = E_\mu[G_t | S_t = s]", []),
        ("E[X_1 Y_2] = E[X_1] E[Y_2]", [r"X_1 \perp Y_1"]),
    ],
)
def test_a_finite_model_vouches_for_nothing_that_fails_beyond_it(latex, given):
    assert not result(latex, given).verdict.holds


def test_given_probabilities_settle_others():
    given = ["P(A) = 0.3", "P(B) = 0.5", r"P(A \cap B) = 0.1"]
    assert result(r"P(A \cup B) = 0.7", given, prove=True).verdict == "proved"
    assert result(r"P(A \cup B) = 0.8", given).verdict == "refuted"
    test = ["P(A) = 0.1", "P(B|A) = 0.9", r"P(B|\bar A) = 0.05"]
    assert result("P(A|B) = 2/3", test, prove=True).verdict == "proved"
    assert result("P(A|B) = 0.9", test).verdict == "refuted"


def test_in_notes_the_facts_that_were_used_are_listed():
    scope = scope_of([r"X \perp Y", r"X \sim N(0, 1)"], Scope(dialect=NOTES))
    (problem,) = readings(steps_of("E[XY] = 0")[0], scope, most=1)
    assert {r"X\perp Y", r"X\sim N(0,1)"} <= set(problem.setting.assuming)


def test_masses_are_bounded():
    assert result(r"P(X = x, Y = y) \le P(X = x)").verdict.holds


@pytest.mark.parametrize(
    "latex",
    [
        r"E[X] = \sum_i x_i p_i",
        r"E[(X - \mu)^2] = Var(X)",
        r"H(X) \le \log n",
        r"P(s, a | \pi) = \pi(a|s) P(s | \pi)",
        r"P(S > 60) = P(S \ge 61)",
        r"P(X < k) = P(X \le k - 1)",
        r"p(x_{1:T}) = \prod_{t=1}^T p(x_t)",
        r"P(X \le x) = \sum_{k \le x} P(X = k)",
        r"p(\mathcal{D}|\theta) = \prod_i p(x_i|\theta)",
        r"p(x|\mathcal{D}) = \int p(x|\theta) p(\theta|\mathcal{D}) d\theta",
    ],
)
def test_what_a_model_may_take_for_granted_is_not_refuted(latex):
    assert result(latex).verdict != "refuted"


@pytest.mark.parametrize(
    "chain",
    [
        [
            r"\log p(x)",
            r"= \log \int q(z) \frac{p(x,z)}{q(z)} dz",
            r"\ge \mathbb{E}_q[\log \frac{p(x,z)}{q(z)}]",
            r"= \log p(x) - KL(q(z) \| p(z|x))",
        ],
        [
            r"\log p(x;\theta) - \log p(x;\theta')",
            r"\ge \sum_z p(z|x;\theta') \log \frac{p(x,z;\theta)}{p(x,z;\theta')}",
        ],
        [
            r"v_\pi(s)",
            r"= E_\pi[R_{t+1} + \gamma G_{t+1} | S_t = s]",
            rf"= {BACKUP} [r + \gamma E_\pi[G_{{t+1}} | S_{{t+1}} = s']]",
            rf"= {BACKUP} [r + \gamma v_\pi(s')]",
        ],
    ],
)
def test_the_elbo_em_and_bellman_derivations_are_proved(chain):
    assert [step.verdict for step in prove(" ".join(chain)).steps] == ["proved"] * (len(chain) - 1)
