"""A simulation of values that have no bounds."""

import pytest

from melon_proofs import Claim, Draws
from melon_proofs.claims.verification import verified


@pytest.mark.parametrize(("value", "verdict"), [(r"\mu^2 + s^2", "tested"), (r"\mu^2 + s", "refuted")])
def test_a_gaussian_witness_needs_no_bound(value, verdict):
    claim = Claim("mine.second-moment", chain=[value])

    @claim.by_simulation
    def squares(rng):
        return Draws(rng.normal(1, 2, 100_000) ** 2, mu=1, s=2)

    assert verified(claim).verdict == verdict
