from tests.symbolic.twins import changing, each, needing

WHOLE = r"n \in \mathbb{N}"
MEAN = r"\bar x = \frac1m \sum_{i=1}^m x_i"
WEIGHTS = r"\sum_{i=1}^T w_i = 1"


@each(
    changing(r"(\sum_{i=1}^m x_i)(\sum_{i=1}^m y_i) = \sum_{i=1}^m \sum_{j=1}^m x_i y_j", "y_j", "y_i"),
    changing(r"\sum_{i=1}^m (x_i - \bar x)^2 = \sum_{i=1}^m x_i^2 - m \bar x^2", "m ", "", MEAN),
    changing(r"\sum_{i=1}^m \sum_{j=1}^n a_{ij} = \sum_{j=1}^n \sum_{i=1}^m a_{ij}", "a_{ij}", "a_{ji}"),
    changing(r"\sum_{k=1}^K \sum_{j \ne k} p_k p_j = (\sum_{k=1}^K p_k)^2 - \sum_{k=1}^K p_k^2", "-", "+"),
    changing(r"\sum_{i=1}^m \frac{x_i}{1+x_i} = m - \sum_{i=1}^m \frac{1}{1+x_i}", "m -", "1 -"),
    changing(r"\sum_{k=1}^K \sum_{j=1}^m \frac{e^{z_{jk}}}{\sum_{l=1}^K e^{z_{jl}}} = m", "m", "K"),
    changing(
        r"\sum_{1 \le i < j \le m} (x_i - x_j)^2 = m \sum_{i=1}^m x_i^2 - (\sum_{i=1}^m x_i)^2", "m \\sum", "\\sum"
    ),
    changing(r"\sum_{i=1}^m \sum_{j=1}^i a_{ij} = \sum_{j=1}^m \sum_{i=j}^m a_{ij}", "i=j", "i=j+1"),
    changing(r"\sum_{1 \le i < j \le m} 1 = \frac{m^2-m}{2}", "-", "+"),
    changing(r"\sum_{i=1}^{3} x_i = x_1 + x_2 + x_3", "x_3", "x_2"),
)
def test_rearranging(twins):
    twins.check()


@each(
    changing(r"\sum_{i=1}^{n+1} x_i = \sum_{i=1}^n x_i + x_{n+1}", "n+1", "n"),
    changing(r"\sum_{i=1}^n (x_i - x_{i-1}) = x_n - x_0", "x_0", "x_1"),
    changing(r"\sum_{i=1}^n x_i = x_1 + \sum_{i=2}^n x_i", "i=2", "i=1"),
    changing(r"\sum_{i=1}^m x_i = \sum_{i=1}^l x_i + \sum_{i=l+1}^m x_i", "l+1", "l", r"l \le m"),
    changing(
        r"\sum_{k=0}^n \binom{n}{k} (n-k)! = n! \sum_{k=0}^n \frac{1}{k!}", r"\sum_{k=0}^n \frac{1}{k!}", "e", WHOLE
    ),
    changing(r"\sum_{i=1}^n x_{n+1-i} = \sum_{i=1}^n x_i", "n+1", "n+2"),
    changing(
        r"\frac1n \sum_{i=1}^n v_i = Q + \frac1n (v_n - Q)", "v_n -", "v_n +", r"Q = \frac{1}{n-1} \sum_{i=1}^{n-1} v_i"
    ),
    needing(r"\sum_{i=1}^m \mathbb{I}(i = j) i = j", r"j \le m", r"j, m \in \mathbb{N}^+"),
    changing(r"\sum_{i=1}^m \sum_{j=1}^{i-1} \frac{1}{i} = m - \sum_{i=1}^m \frac{1}{i}", "m - ", ""),
    needing(r"\sum_{i=1}^n \frac{1}{n} = 1", "n > 0", WHOLE),
    changing(
        r"\sum_{i=0}^d \binom{m}{i} + \sum_{i=0}^{d-1} \binom{m}{i} = \sum_{i=0}^d \binom{m+1}{i}",
        "m+1",
        "m+2",
        r"m \in \mathbb{N}",
    ),
    changing(r"\sum_{i=c+1}^m \binom{m}{i} = 2^m - \sum_{i=0}^c \binom{m}{i}", "i=0", "i=1", r"c \le m"),
    changing(
        r"\sum_{i=1}^m \sum_{j=1}^m \mathbb{I}(y_i = y_j) (e^{y_i} - e^{y_j}) x_i = 0",
        "y_i = y_j",
        r"y_i \le y_j",
    ),
)
def test_ranges(twins):
    twins.check()


@each(
    changing(r"\sum_{k=1}^n k^2 = \frac{n(n+1)(2n+1)}{6}", "6", "3"),
    changing(r"\sum_{k=0}^n r^k = \frac{1-r^{n+1}}{1-r}", "n+1", "n"),
    changing(r"(1-r) \sum_{k=0}^n r^k = 1-r^{n+1}", "n+1", "n"),
    changing(r"\sum_{k=1}^n k 2^k = (n-1) 2^{n+1} + 2", "+ 2", "+ 1"),
    changing(r"(1-a)^n + \sum_{i=1}^n a (1-a)^{n-i} = 1", "n-i", "i"),
    changing(r"\sum_{k=1}^n \frac{1}{k(k+1)} = \frac{n}{n+1}", "n+1", "n+2"),
    changing(r"\sum_{k=0}^n \binom{n}{k} a^k b^{n-k} = (a+b)^n", "+", "-"),
    changing(r"\sum_{k=1}^n \binom{n}{k} = 2^n - 1", " - 1", ""),
    changing(r"\sum_{k=0}^n k \binom{n}{k} p^k (1-p)^{n-k} = np", "np", "p"),
    changing(r"\sum_{k=0}^n (k-np)^2 \binom{n}{k} p^k (1-p)^{n-k} = np(1-p)", "1-p", "1+p", r"0 \le p \le 1"),
    needing(r"\sum_{k=0}^n (-1)^k \binom{n}{k} = 0", "n > 0", WHOLE),
)
def test_closed_forms(twins):
    twins.check()


@each(
    changing(r"\ln \prod_{i=1}^m p_i = \sum_{i=1}^m \ln p_i", r"\sum", r"\prod"),
    changing(r"\prod_{i=1}^m a x_i y_i = a^m \prod_{i=1}^m x_i \prod_{i=1}^m y_i", "a^m", "a"),
    changing(r"\prod_{i=1}^m e^{-x_i} = e^{-\sum_{i=1}^m x_i}", "-", ""),
    changing(
        r"\prod_{i=1}^m p^{x_i} (1-p)^{1-x_i} = p^s (1-p)^{m-s}",
        "m-s",
        "s",
        r"s = \sum_{i=1}^m x_i",
        r"x_i \in \{0,1\}",
    ),
    changing(r"\prod_{k=1}^n k = n!", "n!", "(n+1)!"),
    changing(r"\prod_{k=1}^n \frac{k+1}{k} = n+1", "n+1", "n"),
    changing(r"\max_{1 \le i \le m} (2 x_i + c) = c + 2 \max_{1 \le i \le m} x_i", r"\max", r"\min"),
    changing(r"\prod_{t=1}^T \frac{Z_t}{Z_{t-1}} = \frac{Z_T}{Z_0}", "Z_0", "Z_1"),
    changing(
        r"\frac{\partial}{\partial p} \prod_{i=1}^n (1-p) x_i = -n (1-p)^{n-1} \prod_{i=1}^n x_i",
        "-n",
        "n",
        "p < 1",
        "x_i > 0",
    ),
    changing(r"\prod_{k=0}^{n-1} x_{n-k} = \prod_{i=1}^n x_i", "i=1", "i=0"),
)
def test_products(twins):
    twins.check()


@each(
    needing(
        r"(f - H)^2 = \sum_{i=1}^T w_i (f - h_i)^2 - \sum_{i=1}^T w_i (h_i - H)^2", WEIGHTS, r"H = \sum_{i=1}^T w_i h_i"
    ),
    needing(r"\sum_{i=1}^m \sum_{j=1}^n W_{ij} x_i = \sum_{i=1}^m x_i", r"\sum_{j=1}^n W_{ij} = 1"),
    needing(r"\sum_{i=1}^m \sum_{j=1}^m (z_i - z_j)^2 = 2m \sum_{i=1}^m z_i^2", r"\sum_{i=1}^m z_i = 0"),
    needing(
        r"\frac12 \sum_{i=1}^m \sum_{j=1}^m W_{ij} (f_i - f_j)^2 = \sum_{i=1}^m \sum_{j=1}^m W_{ij} (f_i^2 - f_i f_j)",
        "W_{ij} = W_{ji}",
    ),
    changing(
        r"\frac1m \sum_{i=1}^m \mathbb{I}(f(x_i) = y_i) = 1 - \frac1m \sum_{i=1}^m \mathbb{I}(f(x_i) \ne y_i)^2",
        "1 -",
        "1 +",
    ),
    needing(
        r"\sum_{i=1}^m \ln(y_i \sigma(z_i) + (1-y_i)(1-\sigma(z_i))) = \sum_{i=1}^m (y_i z_i - \ln(1+e^{z_i}))",
        r"y_i \in \{0,1\}",
        r"\sigma(t) = \frac{1}{1 + e^{-t}}",
    ),
    needing(
        r"\sum_{i=1}^m D_i e^{-a y_i h_i} = e^{-a} (1-r) + e^a r",
        r"\sum_{i=1}^m D_i = 1",
        r"y_i, h_i \in \{-1,1\}",
        r"r = \sum_{i=1}^m D_i \mathbb{I}(y_i \ne h_i)",
    ),
)
def test_conditions(twins):
    twins.check()


@each(
    changing(r"|A \cup B| = |A| + |B| - |A \cap B|", "-", "+"),
    changing(r"p(x \mid y) = \frac{p(y \mid x) p(x)}{p(y)}", "p(y)", "p(x)"),
    changing(r"p(x) = \sum_y p(x \mid y) p(y)", " p(y)", ""),
    changing(r"p(x, y, z) = p(x) p(y \mid x) p(z \mid x, y)", "x, y", "y"),
    changing(r"\operatorname{Var}(aX + 3) = a^2 (E[X^2] - E[X]^2)", "a^2", "a"),
    needing(r"\operatorname{Var}(X + Y) = \operatorname{Var}(X) + \operatorname{Var}(Y)", r"X \perp Y"),
    changing(r"\ln p(x) = \sum_z q(z) \ln \frac{p(x,z)}{q(z)} + \sum_z q(z) \ln \frac{q(z)}{p(z \mid x)}", "+", "-"),
)
def test_sets_and_probability(twins):
    twins.check()
