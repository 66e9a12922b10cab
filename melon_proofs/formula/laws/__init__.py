"""The named laws, one row each. `numeric.laws` holds their twins in scipy.stats."""

from melon_proofs.formula.laws import continuous, discrete, vectors
from melon_proofs.formula.laws.rows import Law, Over, VectorLaw

__all__ = ["LAWS", "Law", "Over", "VectorLaw"]

_ROWS: tuple[Law | VectorLaw, ...] = (
    discrete.BERNOULLI,
    discrete.BINOMIAL,
    discrete.POISSON,
    discrete.GEOMETRIC,
    discrete.FAILURES,
    discrete.DISCRETE_UNIFORM,
    continuous.UNIFORM,
    continuous.NORMAL,
    continuous.LOG_NORMAL,
    continuous.EXPONENTIAL,
    continuous.LAPLACE,
    continuous.GAMMA,
    continuous.CHI_SQUARED,
    continuous.BETA,
    vectors.MULTIVARIATE_NORMAL,
    vectors.MULTINOMIAL,
    vectors.CATEGORICAL,
    vectors.DIRICHLET,
)
LAWS = {row.name: row for row in _ROWS}
