"""A reader's own numbers, put through every line and given to the witnesses that can run there."""

import json
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from keyword import iskeyword
from numbers import Integral, Real
from typing import Any

from melon_proofs.claims.authoring.claim import Claim
from melon_proofs.claims.authoring.statements import Fact, Formula
from melon_proofs.claims.authoring.witness import Sweep, Witness
from melon_proofs.claims.authoring.words import Words
from melon_proofs.claims.checking.chain import Chain, chain_of
from melon_proofs.claims.checking.facts import examine_fact
from melon_proofs.claims.checking.formulas import examine
from melon_proofs.claims.checking.observing import Broken, Run
from melon_proofs.claims.checking.predictions import Prediction
from melon_proofs.claims.checking.showing import matrix_latex, shown
from melon_proofs.claims.checking.values import is_exact, plain
from melon_proofs.claims.checking.worked import meets_conditions, put_through
from melon_proofs.claims.outcomes import ClaimResult, StatementResult, Trial
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.names import keyword_of
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reasons.claims import Claims
from melon_proofs.results import Verdict

_NUMBER = re.compile(
    r"[-+]?(?:[0-9]{1,60}/[0-9]{1,60}|(?:[0-9]{1,60}\.?[0-9]{0,60}|\.[0-9]{1,60})(?:e[-+]?[0-9]{1,2})?)"
)


class BadNumbers(ValueError):
    """The message is for the user."""


def try_at(claim: Claim, result: ClaimResult, texts: Mapping[str, str]) -> list[Trial]:
    """A text is a number such as 50, 0.3 or 1/3, or a list such as 1,2,3 or [[1,2],[3,4]]."""
    numbers = {_keyword(name): _read(name, text) for name, text in texts.items()}
    trials, known = [], set()
    for place, (statement, outcome) in enumerate(zip(claim.statements, result.statements, strict=False)):
        chain = _chain(outcome)
        names = {name for witness in statement.witnesses for name in witness.sweeps}
        names |= _keywords(chain, frozenset()) | _keywords(chain, frozenset(numbers))
        known |= names
        if own := {name: value for name, value in numbers.items() if name in names}:
            trials.append(_trial(place, statement, chain, own, Run(claim.id, result.seed)))
    if unknown := [name for name in numbers if name not in known]:
        choice = f"Its inputs are {', '.join(sorted(known))}." if known else "It has none."
        raise BadNumbers(f"{claim.id} has no input {unknown[0]}. {choice}")
    if not any(trial.worked or trial.evidence for trial in trials):
        raise BadNumbers(" ".join(dict.fromkeys(remark.en for trial in trials for remark in trial.remarks)))
    return trials


def _trial(place: int, statement: Formula | Fact, chain: Chain | None, numbers: dict[str, Any], run: Run) -> Trial:
    trial, asked = Trial(place), numbers
    if chain and isinstance(statement, Formula) and numbers.keys() & _keywords(chain, frozenset(numbers)):
        if numbers.keys() <= _keywords(chain, frozenset()):  # no definition is overridden, so the rest still fit
            numbers = dict(statement.numbers or {}) | numbers
        try:
            if not meets_conditions(chain, numbers):
                given = ", ".join(f"${condition}$" for condition in statement.given)
                remark = Words(f"These numbers break the conditions {given}.", f"这些数不满足条件 {given}。")
                return Trial(place, remarks=(remark,))
        except Broken as error:
            return Trial(place, remarks=(Words(f"{error.reason}.", error.reason.text("zh") + "。"),))
        worked, troubles = put_through(chain, statement.where, numbers)
        remarks = tuple(Words(trouble.text("en"), trouble.text("zh")) for trouble in troubles)
        trial = Trial(place, worked if any(worked.values) else None, remarks=remarks)
    for witness in statement.witnesses:
        tried = _with_witness(trial, statement, chain, witness, numbers, run)
        if len(tried.evidence) == len(trial.evidence) and numbers != asked and asked.keys() & witness.sweeps.keys():
            # The example's other numbers are not among its cases. So it runs on its own, beside the example.
            tried = replace(_with_witness(trial, statement, chain, witness, asked, run), worked=trial.worked)
        trial = tried
    return trial


def _with_witness(
    trial: Trial, statement: Formula | Fact, chain: Chain | None, witness: Witness, numbers: dict[str, Any], run: Run
) -> Trial:
    swept = {name: numbers[name] for name in witness.sweeps if name in numbers}
    if beyond := [name for name, value in swept.items() if not _reaches(witness.sweeps[name], value)]:
        at = f"{beyond[0]} = ${shown(swept[beyond[0]])}$"
        return _remarked(trial, witness, f"cannot run at {at}.", f"无法在 {at} 处运行。")
    rounded = {name: float(value) for name, value in swept.items() if _is_rounded(witness.sweeps[name], value)}
    run = replace(run, at=swept | rounded)
    found = None
    if isinstance(statement, Fact):
        if not swept:
            return trial
        evidence = examine_fact(statement, witness, run)
    elif chain:
        evidence, tally = examine(chain, witness, run, only=numbers)
        values = {matrix_latex(case.value) for case in tally.samples}
        found = values.pop() if len(values) == 1 and witness.measures is None else None
    else:
        return trial
    if evidence.verdict is Verdict.UNDECIDED and (why := evidence.why) and why.code is not Claims.NO_CASE_HAS_PROPERTY:
        if why.code in (Claims.NO_CASE, Claims.ALL_CASES_OUTSIDE):
            return _remarked(trial, witness, "has no case here.", "在此处没有对应的情形。")
        return _remarked(trial, witness, f"could not run here: {why}.", f"在此处未能运行：{why.text('zh')}。")
    if isinstance(statement, Fact) and not evidence.verdict.holds:
        # A fact's conditions are in its words, so a failure at other numbers than its own refutes nothing.
        return _remarked(
            trial,
            witness,
            "does not bear this out here: these numbers may lie outside the statement.",
            "在此处不支持该陈述：这些数可能超出了它的适用范围。",
        )
    if evidence.counterexample and not all(_is_in_scale(witness.sweeps[name], rounded[name]) for name in rounded):
        return _remarked(
            trial,
            witness,
            "finds another value here, but it was not made for numbers of this size: the cause may be its rounding.",
            "在此处得到另一个值，但它不是为这种量级的数设计的：原因可能是它的舍入误差。",
        )
    worked = trial.worked and replace(trial.worked, found=trial.worked.found or found)
    return replace(trial, worked=worked, evidence=(*trial.evidence, evidence))


def _remarked(trial: Trial, witness: Witness, en: str, zh: str) -> Trial:
    remark = Words(f"The witness {witness.name} {en}", f"见证程序 {witness.name} {zh}")
    return replace(trial, remarks=(*trial.remarks, remark))


def _is_rounded(sweep: Sweep, value: Any) -> bool:
    """Whether the witness is run on floats, and so takes this number as one."""
    values = [*sweep.usual, *sweep.deep]
    return isinstance(value, int | Fraction) and all(isinstance(item, Real) for item in values) and not is_exact(values)


def _is_in_scale(sweep: Sweep, value: float) -> bool:
    """Whether it is of the size of the witness's own values. Its tolerance is known to suffice only there."""
    values = [*sweep.usual, *sweep.deep]
    sizes = [abs(item) for item in values if item]
    return value in values or bool(sizes and min(sizes) <= abs(value) <= max(sizes))


def _reaches(sweep: Sweep, value: Any) -> bool:
    """Whether the value is of the kind that the witness is run at, and no larger than it can bear."""
    values = [*sweep.usual, *sweep.deep]
    if not isinstance(value, int | Fraction) or not all(isinstance(item, Real) for item in values):
        return any(plain(item) == plain(value) for item in values)
    if all(isinstance(item, Integral) for item in values) and not isinstance(value, int):
        return False
    if _is_rounded(sweep, value):
        value = float(value)  # a reader's 0.3 is the witness's 0.3
    if not values or (value <= 0 and value < min(values)):
        return False
    return bool(value <= (max(values) if sweep.most is None else sweep.most))


def _chain(statement: StatementResult) -> Chain | None:
    with suppress(Unread, NoMeaning):
        return chain_of(statement) if statement.lines else None
    return None


def _keywords(chain: Chain | None, given: frozenset[str]) -> set[str]:
    with suppress(NoMeaning):
        setting = chain and Prediction(chain.scope, chain.sides, chain.sides[-1]).read(given)[1]
        return {unknown.keyword for unknown in setting.unknowns.values()} if setting else set()
    return set()


def _keyword(name: str) -> str:
    r"""beta for \beta and for β, and lambda_ for lambda."""
    spelled = unicodedata.name(name, "").replace("LAMDA", "LAMBDA").split() if len(name) == 1 else []
    if spelled[:1] == ["GREEK"]:
        name = spelled[-1].capitalize() if "CAPITAL" in spelled else spelled[-1].lower()
    return name if name.isidentifier() and not iskeyword(name) else keyword_of(name)


def _read(name: str, text: str) -> Any:
    def exact(part: Any) -> Any:
        if isinstance(part, list) and part:
            return [exact(item) for item in part]
        number = Fraction(part if isinstance(part, str) and _NUMBER.fullmatch(part) else "")
        return int(number) if number.denominator == 1 else number

    listed = text.strip().translate(str.maketrans("()", "[]"))
    quoted = _NUMBER.sub(r'"\g<0>"', listed if listed.startswith("[") or "," not in listed else f"[{listed}]")
    try:
        return exact(json.loads(quoted))
    except (ValueError, ZeroDivisionError, RecursionError):
        raise BadNumbers(f"{name} needs a number such as 50, 0.3 or 1/3, or a list such as 1,2,3") from None
