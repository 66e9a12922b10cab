"""A formula that the prose or its left side names is compared with the known one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, dropwhile, takewhile

from melon_proofs.judge import Options
from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import Side
from melon_proofs.latex.names import name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.edits import mend
from melon_proofs.notes.evidence.indices import written_letters
from melon_proofs.notes.evidence.known.idioms import bells_in, unlike_bernoulli, unlike_confidence, unlike_log_loss
from melon_proofs.notes.evidence.known.mass import on_its_support, unlike_a_density
from melon_proofs.notes.evidence.known.matching import differs, unlike_rows
from melon_proofs.notes.evidence.known.measures import unlike_measure
from melon_proofs.notes.evidence.known.rows import Known
from melon_proofs.notes.evidence.known.senses import against_the_words
from melon_proofs.notes.evidence.known.shadow import has_vectors
from melon_proofs.notes.evidence.known.table import KNOWN
from melon_proofs.reading.readings import Scope, Step
from melon_proofs.reasons import Reason
from melon_proofs.reasons.formulas import Formulas

_BAYES = re.compile("bayes(?!ian)|贝叶斯(公式|定理|法则)", re.I)
_BOUNDS = (r"\le", "<")
_BELLS = [row for row in KNOWN if row.title == Formulas.DENSITY_OF(law=Formulas.NORMAL())]
_NAMES = {name for row in KNOWN for name in row.names}


def unlike_known(step: Step, words: str, scope: Scope, options: Options, topic: str = "") -> Reason | None:
    r"""How the right side differs from what the left side, or the words that lead into the formula, call it.

    `topic` has the heading and the sentences before, which count where `words` name nothing, or the letters agree.
    A formula that is far from the known one is taken for something else.

    >>> from melon_proofs.reading.readings import steps_of
    >>> print(unlike_known(steps_of(r"H = \sum_i p_i \log p_i")[0], "The entropy is", Scope(), Options()))
    the entropy has $-\sum_{i}p_{i}\mathrm{log}p_{i}$ in the place of $\sum_{i}p_{i}\mathrm{log}p_{i}$
    """
    if s.NOTHING in (step.left.syntax, step.right.syntax):
        return None
    if turned := unlike_confidence(step.left.syntax, step.relation, step.right.syntax):
        return turned
    if against := against_the_words(step, words, topic):
        return against
    if step.relation in _BOUNDS:
        return _unlike_row(step, words, topic)
    is_tail = any(isinstance(x, s.Related) and x.signs[1] in (">", r"\ge") for x in s.descend(step.left.syntax))
    if is_tail or step.relation not in ("=", ":=", r"\equiv", r"\leftarrow"):
        return None
    return (
        unlike_measure(step, words, options)
        or _unlike_row(step, words, topic)
        or _unlike_bayes(step, words, scope, options)
        or unlike_a_density(step, words, scope)
    )


def unlike_idiom(side: Syntax) -> Reason | None:
    """How a part of the side differs from the formula that it looks like."""
    bells = (unlike_rows(Side(s.spell(bell), bell), _BELLS, frozenset()) for bell in bells_in(side))
    return next(filter(None, chain(unlike_log_loss(side), unlike_bernoulli(side), bells)), None)


def _unlike_row(step: Step, words: str, topic: str) -> Reason | None:
    body, conditions = on_its_support(step.right.syntax)
    around = _rows_meant(step.left.syntax, body, f"{topic} {words}")
    named = [row for row in _rows_meant(step.left.syntax, body, words) if row.cue or not row.looks]
    meant = list(dict.fromkeys([*named, *(row for row in around if row.minds_letters or row.looks or not named)]))
    called = {node.text.lower() for node in s.descend(body) if isinstance(node, s.Word)}
    # A formula in terms of the sigmoid is not that of the sigmoid.
    rows = [row for row in meant if row.is_bound == (step.relation in _BOUNDS) and called.isdisjoint(row.names)]
    random = frozenset(written_letters(*s.factors(step.left.syntax)[1:]) or "xy")
    return unlike_rows(Side(s.spell(body), body) if conditions else step.right, rows, random)


def _rows_meant(left: Syntax, body: Syntax, words: str) -> list[Known]:
    head, *rest = _with_its_name(list(dropwhile(_is_optimum, s.factors(left))) or [left])
    script = s.scripted(head)
    brackets = [s.scripted(part) for part in rest]
    if not isinstance(script.base, s.Letter | s.Word) or len(rest) > 1:
        return []
    if any(not isinstance(part.base, s.Group) or part.upper for part in brackets):
        return []
    if brackets and script.upper and isinstance(s.parts(brackets[0].base)[0], s.Terms):
        return []  # s^2 (n - 1) is a product
    text = script.base.text
    if script.upper != s.Digits("2") and not name_of(head, any_upper=True):
        return []  # an inverse, or some other power
    letter = s.spell(s.Script(s.Letter(text), upper=script.upper)) if script.upper == s.Digits("2") else text
    if script.primes:  # x' may be a new value, and f'() is a derivative
        return _rows_with_head(text + "'" * script.primes + "()" * len(rest), body, words)
    label = "".join(getattr(node, "text", "") for node in s.descend(script.lower)) if script.lower else ""
    joined = letter + label if len(label) > 1 else ""  # M_i is no MI
    names = {re.sub(r"[\s-]", "", name).lower() for name in (letter, joined, label) if len(name) > 1}
    names |= {"n"} if letter == "N" and rest and isinstance(s.parts(brackets[0].base)[0], s.Listing) else set()
    if letter in ("E", "Var", "var", "V", "D") and rest and not _are_letters(brackets[0].base):
        return [row for row in KNOWN if names & set(row.names)]  # a moment of something else
    rows = [*(row for row in KNOWN if not names.isdisjoint(row.names)), *_rows_with_head(letter, body, words)]
    of_vectors = bool(rows) and has_vectors(body)
    return [row for row in rows if row.is_of_vectors in (None, of_vectors)]


def _rows_with_head(head: str, body: Syntax, words: str) -> list[Known]:
    """One that is known only by its looks may have other constants."""
    rows = [row for row in KNOWN if head in row.heads and not row.is_denied_by(words)]
    named = [row for row in rows if row.is_named_by(words)]
    return named + [replace(row, is_loose=True, cue="") for row in rows if row not in named and row.looks_like(body)]


def _is_optimum(factor: Syntax) -> bool:
    """It stands before the name of an objective."""
    return isinstance(factor, s.Script) and factor.base in (s.Word("min"), s.Word("max"))


def _with_its_name(factors: Sequence[Syntax]) -> Sequence[Syntax]:
    """The letters of SE or VIF_j as one word, and the cosine of an angle without the angle."""
    letters = list(takewhile(lambda factor: isinstance(s.base_of(factor), s.Letter), factors))
    word = "".join(s.spell(part) for part in (*letters[:-1], *map(s.base_of, letters[-1:])))
    if len(letters) > 1 and word.lower() in _NAMES and (len(word) > 2 or word.isupper()):
        return [replace(s.scripted(letters[-1]), base=s.Word(word)), *factors[len(letters) :]]
    return factors[:1] if len(factors) == 2 and factors[0] == s.Word("cos") and name_of(factors[1]) else factors


def _are_letters(bracket: Syntax) -> bool:
    """Or several names, as those of two players or two laws are."""
    body = s.parts(bracket)[0]
    if len(s.listed(body)) > 1 and r"\mid" not in s.separators(body):
        return all(map(name_of, s.listed(body)))
    return all(isinstance(argument, s.Letter) and not argument.accents for argument in s.listed(body))


def _unlike_bayes(step: Step, words: str, scope: Scope, options: Options) -> Reason | None:
    """Here the letters matter, and the rule is an identity of probabilities."""
    is_conditional = any(r"\mid" in s.separators(node) for node in s.descend(step.left.syntax))
    if not is_conditional or not _BAYES.search(words) or r"\frac" not in s.spell(step.right.syntax):
        return None
    found = mend(Step(step.left, "=", step.right), Scope(dialect=scope.dialect), options, "right")
    if found is None or not found.says_something:
        return None
    return differs(Formulas.BAYES_RULE(), step.right.syntax, found.step.right.syntax)
