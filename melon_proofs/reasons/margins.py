"""The inequalities that give a simulation its margins."""

from melon_proofs.reasons import Code


class Margin(Code):
    BERNSTEIN = ("Bernstein", "Bernstein")
    EMPIRICAL_BERNSTEIN = ("empirical Bernstein", "经验 Bernstein")
    HOEFFDING_OR = ("Hoeffding or {other}", "Hoeffding 或{other}")
    WITH_RANGE_SEEN = ("{bound}, with the range seen", "{bound}（取观察到的范围）")
