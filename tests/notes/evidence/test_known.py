import pytest

from melon_proofs.judge import Options
from melon_proofs.notes.evidence.known import unlike_idiom, unlike_known
from melon_proofs.reading.dialect import NOTES
from melon_proofs.reading.readings import Scope, scope_of, steps_of


def ground(words, latex, *given):
    return unlike_known(steps_of(latex)[0], words, scope_of(given, Scope(dialect=NOTES)), Options())


# The words, a formula with a gap, what rightly fills it, and a typo.
NAMED = [
    ("The Gaussian density is", r"p(x) = \frac{1}{\sqrt{2\pi}\sigma} \exp(-\frac{(x-\mu)^2}{@\sigma^2})", "2", ""),
    ("正态分布的密度为", r"f(t) = \frac{1}{\sqrt{2\pi s@}} e^{-(t-m)^2/(2s^2)}", "^2", ""),
    (
        "A normal density:",
        r"p(x) = @ e^{-\frac{(x-\mu)^2}{2\sigma^2}}",
        r"\frac1{\sqrt{2\pi\sigma^2}}",
        r"\frac1{2\pi\sigma^2}",
    ),
    (
        "",
        r"\mathcal{N}(x|\mu,\Sigma) = \frac{1}{(2\pi)^{d/2}|\Sigma|^{1/2}} \exp\{-\frac12 (x-\mu)^T \Sigma@ (x-\mu)\}",
        "^{-1}",
        "",
    ),
    ("The distance to the hyperplane is", r"r = \frac{|w^T x + b|}{\|w\|@}", "", "^2"),
    ("The entropy of a Gaussian is", r"H = \frac{1}{2} \log(2 \pi e \sigma@)", "^2", "^{-2}"),
    ("The bias correction is", r"\hat m_t = \frac{m_t}{1 @ \beta^t}", "-", "+"),
    ("Min-max scaling gives", r"z = \frac{x - a}{b @ a}", "-", "+"),
    ("With Laplace smoothing,", r"P(x) = \frac{N_x + 1}{N @ K}", "+", "-"),
    ("", r"\mathrm{PPL} = \exp(@\frac{1}{N} \sum_{i=1}^N \log p_i)", "-", ""),
    ("The advantage is", "A(s,a) = Q(s,a) @ V(s)", "-", "+"),
    ("信息增益为", "g(D,A) = H(D) @ H(D|A)", "-", "+"),
    ("泊松分布", r"P(X=k) = \frac{\lambda^k e^{@\lambda}}{k!}", "-", ""),
    ("The binomial distribution", r"P(X=k) = C_n^k p^k (1-p)^{n@k}", "-", "+"),
    ("A beta prior", r"p(\theta) = \frac{1}{B(a,b)} \theta^{a@} (1-\theta)^{b-1}", "-1", ""),
    (
        "The exponential distribution",
        r"f(x) = \begin{cases} @ e^{-\lambda x} & x \ge 0 \\ 0 & x < 0 \end{cases}",
        r"\lambda",
        r"\frac{1}{\lambda}",
    ),
    ("For a uniform variable", r"\mathrm{Var}(X) = \frac{(b@a)^2}{12}", "-", "+"),
    ("指数分布的方差", r"D(X) = \frac{1}{\lambda@}", "^2", ""),
    ("The sigmoid", r"\sigma(z) = \frac{1}{1 + e^{@z}}", "-", ""),
    ("", r"\mathrm{softmax}(z)_i = \frac{\exp(z_i)}{\sum_{j=1}^K \exp(@z_j)}", "", "-"),
    ("", r"\operatorname{Ent}(D) = @\sum_{k=1}^{K} p_k \log_2 p_k", "-", ""),
    ("The cross entropy is", r"H(p,q) = @\sum_x p(x) \log q(x)", "-", ""),
    ("交叉熵损失", r"L = -\frac1N \sum_{i=1}^N [y_i \log \hat{y}_i @ (1-y_i) \log(1-\hat{y}_i)]", "+", "-"),
    ("", r"D_{KL}(p \| q) = \int p(x) \log @ \, dx", r"\frac{p(x)}{q(x)}", r"\frac{q(x)}{p(x)}"),
    ("The sample variance", r"s^2 = \frac{1}{n-1} \sum_{i=1}^n (x_i - \bar{x})@", "^2", ""),
    ("The covariance", r"\mathrm{Cov}(X,Y) = E[(X - \mu_X)(Y @ \mu_Y)]", "-", "+"),
    ("The exponential distribution has", r"F(t) = 1 @ e^{-\lambda t}", "-", "+"),
    ("A Poisson variable has", r"M(t) = e^{\lambda (e^t @ 1)}", "-", "+"),
    ("Standardising,", r"Z = \frac{\bar{X} @ \mu}{\sigma / \sqrt{n}}", "-", "+"),
    ("Newton's method is", r"x_{k+1} = x_k @ \frac{f(x_k)}{f'(x_k)}", "-", "+"),
    ("梯度下降", r"w \leftarrow w @ \eta \nabla L(w)", "-", "+"),
    ("By Chebyshev", r"P(|X - \mu| \ge c) \le \frac{\sigma^2}{n c@}", "^2", ""),
    ("By Hoeffding", r"P(|X - \mu| \ge c) \le 2 \exp(@2 m c^2)", "-", ""),
    ("Ridge regression gives", r"w = (X^T X @ \lambda I)^{-1} X^T y", "+", "-"),
    ("高斯分布", r"p(y|x) = \frac{1}{\sqrt{2\pi}\sigma} \exp(-\frac{(y @ w^T x)^2}{2\sigma^2})", "-", "+"),
    ("The entropy", r"H(x) = @\mathbb{E}_{x \sim P}[\log P(x)]", "-", ""),
    ("The RBF kernel", r"K(x, z) = \exp(@\gamma \|x - z\|^2)", "-", ""),
    ("The radial basis function kernel", r"K(x, z) = \exp(@\gamma \|x - z\|^2)", "-", ""),
    ("The standard deviation", r"s = @{\frac{1}{N-1} \sum_{i=1}^N (X_i - \bar{X})^2}", r"\sqrt", ""),
    ("The pooled variance", r"s_p^2 = \frac{(n-1) s_x^2 + (m-1) s_y^2}{n + m @ 2}", "-", "+"),
    ("", r"\mathrm{MSE}(T) = \mathrm{Var}(T) @ \mathrm{Bias}(T)^2", "+", "-"),
    ("", r"\mathrm{RMSE} = \sqrt{\frac{1}{m} \sum_{i=1}^m (y_i - \hat{y}_i)@}", "^2", ""),
    ("The slope is", r"b = \frac{\sum_i (x_i - \bar{x})(y_i - \bar{y})}{\sum_i (x_i - \bar{x})@}", "^2", ""),
    ("AdaBoost takes", r"\alpha_m = \frac{1}{2} \log \frac{1 @ r_m}{r_m}", "-", "+"),
    ("Adam keeps", r"v_t = \beta v_{t-1} @ (1 - \beta) g_t^2", "+", "-"),
    ("Batch normalisation", r"\hat{x} = \frac{x @ \mu}{\sqrt{\sigma^2 + \epsilon}}", "-", "+"),
    ("The TD update", r"V(s) \leftarrow V(s) + \alpha [r + \gamma V(s') @ V(s)]", "-", "+"),
    ("A Pareto variable has", r"f(x) = \frac{\alpha c^\alpha}{x^{\alpha @ 1}}", "+", "-"),
    ("超几何分布", r"P(X=k) = \frac{\binom{M}{k} \binom{N-M}{n@k}}{\binom{N}{n}}", "-", "+"),
    ("", r"P(|X - m| \le c) @ 1 - 2 e^{-2 n c^2}", r"\ge", r"\le"),
    ("", r"P(|X - m| @ c) \ge 1 - d", "<", ">"),
    ("By Bayes' rule", r"P(A|B) = \frac{P(B|A) P(@)}{P(B)}", "A", "B"),
    ("", r"F_1 = \frac{@ P R}{P + R}", "2", ""),
    ("", r"\text{Recall} = \frac{TP}{TP + @}", "FN", "FP"),
    ("", r"F_\beta = \frac{(1+\beta^2) P R}{@}", r"\beta^2 P + R", r"P + \beta^2 R"),
    ("Take the density", r"f(x) = \begin{cases} @ x^2 & 0 \le x \le 1 \\ 0 & \text{otherwise} \end{cases}", "3", "2"),
    # A lost function, a moved power, and one name for another.
    ("The entropy", r"H = -\sum_i p_i @ p_i", r"\log", ""),
    ("Softmax", r"q_j = \frac{\exp(o_j)}{\sum_k @(o_k)}", r"\exp", ""),
    ("泊松分布", r"P(X=k) = \frac{\lambda^k e^{-\lambda}}{k@}", "!", ""),
    ("", r"MSE = \frac1n \sum_{i=1}^n (y_i - \hat y_i@", ")^2", "^2)"),
    ("The hat matrix", "H = X (X^T X)@ X^T", "^{-1}", ""),
    ("The correlation", r"\rho = \frac{Cov(X,Y)}{\sigma_X \sigma_@}", "Y", "X"),
    ("Adam keeps", r"v_t = \beta_2 v_{t-1} + (1 - \beta_@) g_t^2", "2", "1"),
    ("", r"IoU = \frac{|A \cap B|}{|A @ B|}", r"\cup", r"\cap"),
    # Left sides that are more than a letter.
    ("", r"SE = \sqrt{\frac{p (1 @ p)}{n}}", "-", "+"),
    ("Min-max scaling", r"x' = \frac{x - a}{b @ a}", "-", "+"),
    ("", r"\cos\theta = \frac{a^T b}{\|a\| \|@\|}", "b", "a"),
    # Rounding, gradients and maxima.
    ("A convolution", r"o = \lfloor \frac{n + 2p @ k}{s} \rfloor + 1", "-", "+"),
    ("Newton's method", r"x = x @ H^{-1} \nabla f(x)", "-", "+"),
    ("Q-learning", r"Q(s,a) \leftarrow Q(s,a) + \alpha [r + \gamma \max_{b} Q(s',b) @ Q(s,a)]", "-", "+"),
    ("UCB", r"a_t = \arg\max_a [Q(a) @ c \sqrt{\frac{\ln t}{N(a)}}]", "+", "-"),
    ("The silhouette", r"s = \frac{b - a}{@(a, b)}", r"\max", r"\min"),
    ("Attention", r"A = \mathrm{softmax}(\frac{Q K^T}{@{d_k}}) V", r"\sqrt", ""),
    # Only the letters tell.
    ("", r"idf(t) = \log \frac@", "{N}{df_t}", "{df_t}{N}"),
    ("Pearson's test", r"\chi^2 = \sum_i \frac{(O_i - E_i)^2}{@_i}", "E", "O"),
    ("The Mahalanobis distance", r"d = \sqrt{(x - \mu)^T \Sigma@ (x - \mu)}", "^{-1}", ""),
    # A lost complement, a logarithm in the wrong place, and degrees of freedom.
    ("", r"R^2 = @\frac{SS_{res}}{SS_{tot}}", "1 - ", ""),
    ("", r"R^2 = \frac{\sum_i (@ - \hat y_i)^2}{\sum_i (y_i - \bar y)^2}", r"\bar y", "y_i"),
    ("A GAN", r"\min_G \max_D V(G, D) = E_x[\log D(x)] + E_z[@ D(G(z)))]", r"\log (1 -", r"1 - \log ("),
    ("", r"MSE = \frac{1}{n - p - 1} \sum_{i=1}^n (y_i - \hat y_i)@", "^2", ""),
    ("The variance", r"s^2 = \frac{1}{n @ 2} \sum_{i=1}^n (x_i - m)^2", "-", "+"),
    # By their looks alone.
    ("", r"\bar R^2 = @(1 - R^2) \frac{n - 1}{n - p - 1}", "1 - ", ""),
    ("", r"s^2 = \frac{1}{n} \sum_{i=1}^n (x_i - \bar x)@", "^2", ""),
    ("", r"P(k) = \frac{\lambda^k e^{@\lambda}}{k!}", "-", ""),
    ("", r"\delta = r + \gamma V(s') @ V(s)", "-", "+"),
    ("", r"x_t = \sqrt{\alpha} x_0 + \sqrt{1 @ \alpha} \epsilon", "-", "+"),
    # Against the words.
    ("Adam keeps", r"m_t = \beta @_{t-1} + (1 - \beta) g_t", "m", "v"),
    ("The gate", r"h_t = z_t \odot h_{t-1} + (1 - @_t) \odot g_t", "z", "r"),
    ("The interval covers", r"P(m \in C) @ 1 - \alpha", r"\ge", r"\le"),
    ("Gradient ascent", r"w \leftarrow w @ \eta \nabla f(w)", "+", "-"),
    ("We interpolate", r"h_t = z_t \odot h_{t-1} + (1 @ z_t) \odot g_t", "-", "+"),
    ("The error", r"E = \sum_i (y_i @ \hat y_i)^2", "-", "+"),
    ("The nearest centre", r"c = \arg@_k \|x - \mu_k\|^2", r"\min", r"\max"),
    ("Maximum likelihood", r"w = \arg@_w \sum_i \log p(x_i|w)", r"\max", r"\min"),
    ("DQN", r"y = r + \gamma @_{a'} Q(s', a')", r"\max", r"\min"),
    ("Markov's inequality", r"P(X \ge a) @ \frac{E[X]}{a}", r"\le", r"\ge"),
    ("The central difference", r"f'(x) \approx \frac{f(x+h) - f(x-h)}{@h}", "2", ""),
    ("", r"y_i (w^T x_i + b) \ge 1 @ \xi_i", "-", "+"),
    ("The entropy", r"H(Y|X) = -\sum_{x,y} p(x,y) \log p(@)", "y|x", "x|y"),
]


@pytest.mark.parametrize(("words", "formula", "right", "wrong"), NAMED)
def test_the_typo_is_found_and_the_right_formula_is_left_alone(words, formula, right, wrong):
    assert ground(words, formula.replace("@", right)) is None
    assert ground(words, formula.replace("@", wrong)) is not None


@pytest.mark.parametrize(
    ("formula", "right", "wrong"),
    [
        (r"J = -\sum_i (y_i \log h(x_i) @ (1-y_i) \log(1-h(x_i))) + \lambda w^2", "+", "-"),
        (r"J = -y \ln a - (1-y) \ln @", "(1-a)", "a"),
        (r"J = y \ln a + (1-y) @ (1-a)", r"\ln", ""),
        (r"J = y \ln a + (1 @ y) \ln(1-a)", "-", "+"),
        (r"L = \prod_i p_i^{y_i} (1-p_i)^{@y_i}", "1-", ""),
        (r"L = \prod_i \frac{1}{\sqrt{2\pi}\sigma} \exp(-\frac{(x_i-\mu)@}{2\sigma^2})", "^2", ""),
        (r"I = \int x \frac{1}{\sqrt{2\pi}} e^{@x^2/2} dx", "-", ""),
    ],
)
def test_an_idiom_needs_no_name(formula, right, wrong):
    assert unlike_idiom(steps_of(formula.replace("@", right))[0].right.syntax) is None
    assert unlike_idiom(steps_of(formula.replace("@", wrong))[0].right.syntax) is not None


@pytest.mark.parametrize(
    ("lead", "is_named"),
    [
        ("## The sigmoid\n\nWe take", True),
        ("It is the sigmoid. It rises, and $g(0) > 0$. We take", True),
        ("The sigmoid.\n\n## Next\n\n", False),
        ("The sigmoid is $$h(t) = 1 / (1 + e^{-t}).$$ Another function is", False),
    ],
)
def test_the_name_may_stand_in_the_heading_or_the_sentences_before(steps, lead, is_named):
    step = steps(lead + r" $$g(t) = \frac{1}{1 - e^{-t}}$$")[-1]
    assert (step.suspect is not None) == is_named


def test_it_says_how_in_both_languages():
    why = ground("The sigmoid", r"g(t) = \frac{1}{1 - e^{-t}}")
    assert why.text() == r"the sigmoid has $\frac{1}{1+e^{-t}}$ in the place of $\frac{1}{1-e^{-t}}$"
    assert why.text("zh") == r"Sigmoid 函数中的 $\frac{1}{1-e^{-t}}$ 应为 $\frac{1}{1+e^{-t}}$"


@pytest.mark.parametrize(
    ("words", "latex"),
    [
        ("The sigmoid", r"\sigma(z) = \frac{e^z}{e^z + 1}"),
        ("With the sigmoid", r"P(y=0|x) = \frac{1}{1 + e^{z}}"),
        ("The Gaussian kernel", r"k(x,y) = \exp(-\frac{(x-y)^2}{2\sigma^2})"),
        ("The exponential distribution with mean b", r"f(x) = \frac{1}{b} e^{-x/b}"),
        ("The log-likelihood is minus the cross-entropy", r"\ell = \sum_i y_i \log p_i"),
        ("For the exponential distribution", r"E[X^2] = \frac{2}{\lambda^2}"),
        ("Nothing is named", r"g(z) = \frac{1}{1 + e^{z}}"),
        ("Find c for the density", r"f(x) = c e^{-x^2}"),
        ("By Hoeffding", r"P(S \ge c) \le \exp(-m c^2 / 2)"),
        ("A normal density", r"f(x) = \frac{1}{\sqrt{2\pi}} e^{-\frac{1}{2}(x - 2c)^2}"),
        ("The correlation", r"r = \frac{s_x}{s_y} b"),
        ("", "P = TP + FN"),
        ("", r"\mathrm{AIC} = 2 k - 2 Q(w)"),
        ("", r"R^2 = \frac{SSR}{SST}"),
        ("The variance within a class", r"s^2 = \sum_{i \in C} (x_i - m)^2"),
        ("Newton's method", r"x = x - H^{-1}(x) g(x)"),
        ("Least squares", r"w = (X^T X + c X^T X)^{-1} X^T y"),
        ("Unlike the Gaussian kernel, the Laplacian kernel", r"k(x, y) = \exp(-\|x - y\| / s)"),
        ("The Mahalanobis distance", r"d = \sqrt{(x-y)^T M (x-y)}"),
        ("The Jaccard index", r"J = \frac{|A \cap B|}{|A| + |B| - |A \cap B|}"),
        ("The log-likelihood", r"\ell = \log \sum_z p(x, z)"),
        ("Attention", r"A = \mathrm{softmax}(\frac{Q K^T}{\tau}) V"),
        ("Unlike Newton's method", r"x = x - \eta \nabla f(x)"),
        ("The correlation at a lag", r"\rho = \frac{Cov(X_t, X_s)}{\sigma_X \sigma_X}"),
        ("A convolution", r"o = \lfloor \frac{n + p - k}{s} \rfloor + 1"),
        ("Double Q-learning", r"y = r + \gamma \min_i Q_i(s', a')"),
        ("The error", r"E = \sum_i \frac{|y_i - \hat y_i|}{|y_i + \hat y_i|}"),
        ("", r"idf(t) = -\log \frac{df_t}{N}"),
        ("Unlike the sigmoid", r"\sigma(x) = x \operatorname{sigmoid}(\beta x)"),
    ],
)
def test_another_form_or_another_thing_is_left_alone(words, latex):
    assert ground(words, latex) is None


def test_a_density_is_integrated_over_its_stated_support():
    assert str(ground("the density", "f(x) = e^{-2x}", "x > 0")) == r"over $(0, \infty)$ the density integrates to 0.5"
