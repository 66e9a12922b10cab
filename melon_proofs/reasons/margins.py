"""The inequalities that give a simulation its margins."""

from melon_proofs.reasons import Code


class Margin(Code):
    KNOWN_VARIANCE = ("Hoeffding or Bernstein", "Hoeffding 或 Bernstein")
    ESTIMATED_VARIANCE = ("Hoeffding or empirical Bernstein", "Hoeffding 或经验 Bernstein")
    KNOWN_VARIANCE_UNBOUNDED = ("Bernstein, with the range seen", "Bernstein（取观察到的范围）")
    ESTIMATED_VARIANCE_UNBOUNDED = ("empirical Bernstein, with the range seen", "经验 Bernstein（取观察到的范围）")
