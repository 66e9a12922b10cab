"""The appendix: matrices, distributions and the KL divergence."""
