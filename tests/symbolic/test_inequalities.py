from tests.symbolic.twins import changing, each, needing

SIMPLEX = (r"p_k \ge 0", r"\sum_{k=1}^K p_k = 1")
VECTORS = (r"x, y \in \mathbb{R}^d", r"A \in \mathbb{R}^{d \times d}", r"X \in \mathbb{R}^{m \times d}")


@each(
    changing(r"a^2 + b^2 \ge 2ab", r"\ge", ">"),
    changing(r"a^2 + b^2 + c^2 \ge ab + bc + ca", "+ ca", "+ 2ca"),
    needing(r"x + \frac1x \ge 2", "x > 0"),
    changing(r"p(1-p) \le \frac14", "4", "5"),
    needing(r"1 - p^2 \le 2(1-p) + p^3", r"p \ge 0"),
    needing(r"x^3 > y^3", "x > y"),
    needing(r"\frac{2PR}{P+R} \le \frac{P+R}{2}", "P > 0", "R > 0"),
    needing(r"\frac{a}{a+b} \le 1", r"b \ge 0", "a > 0"),
    changing(r"x^4 - x + 1 > 0", "+ 1", "+ 0.4"),
    changing(r"\sqrt{ab} \le \frac{a+b}{2}", "2", "3", r"a, b \ge 0"),
    changing(r"\sqrt{a+b} \le \sqrt{a} + \sqrt{b}", r"\le", "<"),
    changing(r"\frac{a}{\sqrt{(a+b)(a+c)}} \le 1", "1", r"\frac12", r"a, b, c \ge 0"),
    changing(r"|a + b| \le |a| + |b|", "+", "-"),
    changing(r"\max(0, 1-z) \ge \mathbb{I}(z < 0)", "< 0", "< 1"),
    needing(r"\max(0, ta + (1-t)b) \le t \max(0, a) + (1-t) \max(0, b)", r"t \le 1", r"t \ge 0"),
    needing(r"2^n \le 3n", r"n \le 3", r"n \in \mathbb{N}^+"),
    needing(r"x \ne 0", "x^2 > 1"),
)
def test_algebraic(twins):
    twins.check()


@each(
    changing(r"e^x \ge 1 + x", r"\ge", ">"),
    changing(r"\ln x \le x - 1", "1", "2"),
    changing(r"e^{-z} \ge \mathbb{I}(z < 0)", "< 0", "< 1"),
    changing(r"\log_2(1 + e^{-z}) \ge \mathbb{I}(z < 0)", r"\log_2", r"\ln"),
    changing(r"(1-t)^m < e^{-mt}", "-mt", "-2mt", "0<t<1", r"m \in \mathbb{N}^+"),
    needing(r"e^x \ge 1 + x + \frac{x^2}{2}", r"x \ge 0"),
    needing(r"\ln(1+x) \ge x - \frac{x^2}{2}", r"x \ge 0"),
    changing(r"\ln\frac{a+b}{2} \ge \frac{\ln a + \ln b}{2}", r"\ge", r"\le"),
    changing(r"p e^{-H} + (1-p) e^H \ge 2\sqrt{p(1-p)}", "2", "3", "0<p<1"),
    changing(r"(1+x)^n \ge 1 + nx", r"\ge", ">", r"x \ge -1", r"n \in \mathbb{N}"),
    changing(r"(1 - \frac1m)^m < \frac1e", "e", "3", r"m \ge 2"),
    changing(r"(1 - \frac1m)^m < (1 - \frac1{m+1})^{m+1}", "<", ">", r"m \ge 2"),
    changing(r"\sigma(1) > \frac{\sigma(0) + \sigma(2)}{2}", ">", "<"),
    changing(r"\ln(1 + x^2) + \sum_{i=1}^m 0 \ge 0", r"\ge", ">"),
)
def test_transcendental(twins):
    twins.check()


@each(
    changing(r"\frac1m \sum_{i=1}^m (f_i - y_i)^2 \ge 0", r"\ge", ">"),
    changing(r"(\sum_{i=1}^m x_i)^2 \le m \sum_{i=1}^m x_i^2", "m \\sum", "\\sum"),
    needing(r"a_j \le \sum_{i=1}^m a_i", r"a_i \ge 0", r"1 \le j \le m"),
    needing(r"a_j b_j = 0", r"b_i \ge 0", r"a_i \ge 0", r"\sum_{i=1}^m a_i b_i = 0", r"1 \le j \le m"),
    needing(r"\|x - y\|^2 > 0", r"\|x - y\| > 0", *VECTORS),
    changing(r"|x^T y| \le \|x\| \|y\|", r"\le", "<", *VECTORS),
    changing(r"\|x + y\| \le \|x\| + \|y\|", "+", "-", *VECTORS),
    changing(r"|\sum_{i=1}^m x_i| \le \sum_{i=1}^m |x_i|", r"\le", r"\ge"),
    needing(r"(\sum_{k=1}^K p_k x_k)^2 \le \sum_{k=1}^K p_k x_k^2", *SIMPLEX),
    needing(r"\exp(\sum_{k=1}^K p_k x_k) \le \sum_{k=1}^K p_k e^{x_k}", *SIMPLEX),
    changing(r"\ln \sum_{k=1}^K p_k x_k \ge \sum_{k=1}^K p_k \ln x_k", r"\ge", r"\le", *SIMPLEX, "x_k > 0"),
    changing(r"-\sum_{k=1}^K p_k \log_2 p_k \ge 0", r"\ge", ">", *SIMPLEX),
    changing(r"-\sum_{k=1}^K p_k \log_2 p_k \le \log_2 K", r"\log_2", r"\ln", *SIMPLEX),
    needing(r"\sum_{k=1}^K p_k \ln\frac{p_k}{q_k} \ge 0", r"\sum_{k=1}^K q_k = 1", *SIMPLEX, "q_k > 0"),
    changing(r"\sum_x \sum_y p(x,y) \ln \frac{p(x,y)}{p(x) p(y)} \ge 0", r"\ge", r"\le"),
    changing(r"\operatorname{Cov}(X,Y)^2 \le \operatorname{Var}(X) \operatorname{Var}(Y)", r"\le", r"\ge"),
    changing(r"\frac{|\operatorname{Cov}(X,Y)|}{\sqrt{\operatorname{Var}(X) \operatorname{Var}(Y)}} \le 1", "1", "0.5"),
    changing(r"\sum_{k=1}^K p_k^2 \ge (\max_k p_k)^2", r"\ge", r"\le", *SIMPLEX),
    changing(r"\sum_{k=1}^K p_k x_k \le \max_k x_k", r"\max", r"\min", *SIMPLEX),
    changing(r"\sum_{i=1}^m D_i \mathbb{I}(z_i < 0) \le \sum_{i=1}^m D_i e^{-z_i}", "-z", "z", r"D_i \ge 0"),
    changing(r"|\max_k x_k - \max_k y_k| \le \max_k |x_k - y_k|", r"\max", r"\min"),
    changing(r"\frac1n \sum_{i=1}^n x_i \ge \sqrt[n]{\prod_{i=1}^n x_i}", r"\ge", ">", "x_i > 0"),
    changing(r"\max_{1 \le u \le n} |z_u| \le (\sum_{u=1}^n |z_u|^p)^{1/p}", r"\le", r"\ge", r"p \ge 1"),
    needing(r"\sum_{i=1}^d a_i \le \sum_{i=1}^m a_i", r"d \le m", r"a_i \ge 0"),
    changing(
        r"\sum_{k=1}^K p_k \ln \frac{e^{g_k}}{p_k} \le \ln \sum_{k=1}^K e^{g_k}", r"\le", r"\ge", "p_k > 0", SIMPLEX[1]
    ),
    needing(r"\sum_{i=1}^m a_i \le m \sum_{j=1}^m a_j^2", r"a_i \le \sum_{j=1}^m a_j^2"),
)
def test_sums(twins):
    twins.check()


@each(
    changing(r"X^T X \succeq 0", r"\succeq", r"\succ", *VECTORS),
    needing(r"X^T X + \lambda I \succ 0", r"\lambda > 0", *VECTORS),
    needing(r"\sum_{i=1}^m c_i x_i x_i^T \succeq 0", r"c_i \ge 0", r"x_i \in \mathbb{R}^d"),
    needing(r"(x-y)^T A (x-y) \ge 0", r"A \succeq 0", *VECTORS),
    needing(r"x^T A^{-1} x \ge 0", r"A \succ 0", *VECTORS),
    needing(r"A \odot B \succeq 0", r"B \succeq 0", r"A, B \in \mathbb{R}^{d \times d}", r"A \succeq 0"),
    needing(r"\|Xx\|^2 \le L \|x\|^2", r"L I - X^T X \succeq 0", *VECTORS),
    changing(r"A A^T \succeq 0", "A A^T", "A A", *VECTORS),
)
def test_definiteness(twins):
    twins.check()
