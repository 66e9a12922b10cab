"""Code against formula: whether a user's NumPy function computes what a formula says."""

from melon_proofs.agreement.comparing import agrees

__all__ = ["agrees"]
