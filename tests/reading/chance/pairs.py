from melon_proofs.judge import Options, judge
from melon_proofs.reading.readings import scope_of, steps_of
from melon_proofs.results import Verdict


def result(latex, given=(), prove=False):
    return judge(steps_of(latex)[0], scope_of(given), Options(prove=prove))


def check_pair(left, right, wrong, given):
    """`right` and `wrong` may begin with a relation. Otherwise it is equality."""
    true, false = (
        f"{left} {x}" if x.startswith((r"\le ", r"\ge ", r"\sim", r"\approx")) else f"{left} = {x}"
        for x in (right, wrong)
    )
    assert result(true, given).verdict.holds
    assert result(false, given).verdict is Verdict.REFUTED
