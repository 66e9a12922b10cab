"""A formula that the prose or its left side names is compared with the known one."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile

from melon_proofs.formula import tree as t
from melon_proofs.judge import Options
from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import Side
from melon_proofs.latex.edits import Edit
from melon_proofs.latex.names import name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.differences import Change, difference
from melon_proofs.notes.evidence.editor import Editor
from melon_proofs.notes.evidence.edits import mend
from melon_proofs.notes.evidence.indices import letters_of
from melon_proofs.notes.evidence.known.idioms import bells_in, unlike_confidence, unlike_log_loss
from melon_proofs.notes.evidence.known.mass import on_its_support, unlike_a_density
from melon_proofs.notes.evidence.known.measures import unlike_measure
from melon_proofs.notes.evidence.known.rows import Known
from melon_proofs.notes.evidence.known.shadow import Probe, Shadow, has_vectors, shadow_of
from melon_proofs.notes.evidence.known.table import KNOWN
from melon_proofs.notes.evidence.substance import wiped_parts
from melon_proofs.notes.evidence.variants import variants
from melon_proofs.reading.readings import Scope, Step
from melon_proofs.reasons import Reason
from melon_proofs.reasons.formulas import Formulas
from melon_proofs.reasons.suspects import Suspects

_BAYES = re.compile("bayes(?!ian)|贝叶斯(公式|定理|法则)", re.I)
_DESCENT = re.compile("gradient descent|梯度下降", re.I)
_ASCENT = re.compile("ascent|maximi|likelihood|negative|reward|上升|最大|似然|负", re.I)
_GRADIENTS = (s.Sign(r"\nabla"), s.Sign(r"\partial"))
_BOUNDS = (r"\le", "<")
_BELLS = [row for row in KNOWN if row.title == Formulas.DENSITY_OF(law=Formulas.NORMAL())]
_MOST_EDITS = 60  # that are cast and compared, once a variant has shown that one of them may do


def unlike_known(step: Step, words: str, scope: Scope, options: Options, topic: str = "") -> Reason | None:
    r"""How the right side differs from what the left side, or the words that lead into the formula, call it.

    `topic` has the heading and the sentence before, which count where `words` name nothing.
    A formula that is far from the known one is taken for something else.

    >>> from melon_proofs.reading.readings import steps_of
    >>> print(unlike_known(steps_of(r"H = \sum_i p_i \log p_i")[0], "The entropy is", Scope(), Options()))
    the entropy has $-\sum_{i}p_{i}\mathrm{log}p_{i}$ in the place of $\sum_{i}p_{i}\mathrm{log}p_{i}$
    """
    if s.NOTHING in (step.left.syntax, step.right.syntax):
        return None
    if turned := unlike_confidence(step.left.syntax, step.relation, step.right.syntax):
        return turned
    if step.relation in _BOUNDS:
        return _unlike_row(step, words, topic)
    is_tail = any(isinstance(x, s.Related) and x.signs[1] in (">", r"\ge") for x in s.descend(step.left.syntax))
    if is_tail or step.relation not in ("=", ":=", r"\equiv", r"\leftarrow"):
        return None
    return (
        unlike_measure(step, words, options)
        or _unlike_row(step, words, topic)
        or _unlike_bayes(step, words, scope, options)
        or _unlike_descent(step, words if _DESCENT.search(words) else f"{topic} {words}")
        or unlike_a_density(step, words, scope)
    )


def unlike_idiom(side: Syntax) -> Reason | None:
    """How a part of the side differs from the formula that it looks like."""
    bells = (_unlike_rows(Side(s.spell(bell), bell), _BELLS, frozenset()) for bell in bells_in(side))
    return next(unlike_log_loss(side), None) or next(filter(None, bells), None)


def _unlike_row(step: Step, words: str, topic: str) -> Reason | None:
    body, conditions = on_its_support(step.right.syntax)
    meant = _rows_meant(step.left.syntax, body, words) or _rows_meant(step.left.syntax, body, f"{topic} {words}")
    called = {node.text.lower() for node in s.descend(body) if isinstance(node, s.Word)}
    # A formula in terms of the sigmoid is not that of the sigmoid.
    rows = [row for row in meant if row.is_bound == (step.relation in _BOUNDS) and called.isdisjoint(row.names)]
    random = frozenset(letters_of(*s.factors(step.left.syntax)[1:]) or "xy")
    return _unlike_rows(Side(s.spell(body), body) if conditions else step.right, rows, random)


def _unlike_rows(written: Side, rows: Sequence[Known], random: frozenset[str]) -> Reason | None:
    body = written.syntax
    shadow = shadow_of(body, random) if rows else None
    if shadow is None or not (rows := [row for row in rows if _values(row, shadow.counts)]):
        return None
    probe = Probe()

    def row_of(tree: t.Expr) -> Known | None:
        value = probe.value(tree)
        return None if value is None else next((row for row in rows if _is_among(value, row, shadow.counts)), None)

    if row_of(shadow.tree):
        return None
    if s.scripted(body).upper == s.Digits("2") and isinstance(s.base_of(body), s.Letter):
        return None  # a name, as that of a variance is
    if row := row_of(t.Function("root", (shadow.tree, t.TWO))):
        return _differs(row.title, Change("exponent", s.spell(body), s.spell(s.Command(r"\sqrt", (body,)))))
    editor = Editor(Step(Side("", s.NOTHING), "=", written), Scope(), on_left=False)
    # A parameter may well be called 1 - p.
    near = (variant for variant in variants(shadow.tree, ()) if variant.kind != "complement" and row_of(variant.side))
    edits = dict.fromkeys(
        edit for variant in near for edit in editor.like(variant.without_letters())[: _MOST_EDITS // 2]
    )
    for candidate in editor.made([edit for edit in edits if not _is_substitution(edit)][:_MOST_EDITS]):
        mended = shadow_of(candidate.step.right.syntax, random)
        if mended and mended.counts == shadow.counts and (row := row_of(mended.tree)):
            if name_of(candidate.step.right.syntax) or wiped_parts(candidate.step.right.syntax) > wiped_parts(body):
                return None
            is_fixed = not row.is_loose or candidate.kind in ("sign", "exponent", "order")
            is_fixed &= candidate.kind != "factor" or s.Sign(r"\int") not in s.descend(body)  # it is cast as a sum
            return _differs(row.title, difference(body, candidate.step.right.syntax)) if is_fixed else None
    return None


def _is_substitution(edit: Edit) -> bool:
    """Whether it only undoes 2a, a - 1 or 1/a for a letter that stands once, and may be what the author puts in."""
    text, at = edit.text, edit.first
    letters = [text.text(place) for place, _ in text.names]
    if edit.new.endswith("^{-1}"):
        owner = max((place for place, is_index in text.names if place <= at and not is_index), default=at)
        return letters.count(text.text(owner)) == 1 or text.text(owner + 1) == "_"
    if edit.kind == "constant" and edit.old.isalpha():
        return letters.count(edit.old) == 1
    if edit.kind == "factor" and edit.old == "1":
        return True  # 1 - y has become y - y
    is_number = edit.old.strip("+- ").isdigit() and edit.kind != "sign"
    if not is_number and not (edit.kind == "factor" and "2" in edit.old + edit.new):
        return False
    beside = (text.text(edit.past), text.text(at - 1 - (text.text(at - 1) in ("+", "-"))))
    return any(letters.count(letter) == 1 and letter not in ("e", r"\pi") for letter in beside)


def _differs(title: Reason, change: Change | None) -> Reason | None:
    return Suspects.UNLIKE_KNOWN(formula=title, old=change.old, new=change.new) if change else None


@cache
def _values(row: Known, counts: tuple[int, int]) -> list[float]:
    return [value for form in _forms(row) if form.counts == counts for value in form.values()]


@cache
def _forms(row: Known) -> list[Shadow]:
    return list(row.forms())


def _is_among(value: float, row: Known, counts: tuple[int, int]) -> bool:
    return any(math.isclose(value, known, rel_tol=1e-10) for known in _values(row, counts))


def _rows_meant(left: Syntax, body: Syntax, words: str) -> list[Known]:
    head, *rest = s.factors(left)
    script = s.scripted(head)
    brackets = [s.scripted(part) for part in rest]
    if not isinstance(script.base, s.Letter | s.Word) or script.primes or len(rest) > 1:
        return []
    if any(not isinstance(part.base, s.Group) or part.upper for part in brackets):
        return []
    if brackets and script.upper and isinstance(s.parts(brackets[0].base)[0], s.Terms):
        return []  # s^2 (n - 1) is a product
    text = script.base.text
    if script.upper != s.Digits("2") and not name_of(head, any_upper=True):
        return []  # an inverse, or some other power
    letter = s.spell(s.Script(s.Letter(text), upper=script.upper)) if script.upper == s.Digits("2") else text
    label = "".join(getattr(node, "text", "") for node in s.descend(script.lower)) if script.lower else ""
    names = {re.sub(r"[\s-]", "", name).lower() for name in (letter, letter + label, label) if len(name) > 1}
    names |= {"n"} if letter == "N" and rest and isinstance(s.parts(brackets[0].base)[0], s.Listing) else set()
    if letter in ("E", "Var", "var", "V", "D") and rest and not _are_letters(brackets[0].base):
        return [row for row in KNOWN if names & set(row.names)]  # a moment of something else
    spoken = [row for row in KNOWN if letter in row.heads and row.is_named_by(words) and not row.is_denied_by(words)]
    rows = [*(row for row in KNOWN if not names.isdisjoint(row.names)), *spoken]
    of_vectors = bool(rows) and has_vectors(body)
    return [row for row in rows if row.is_of_vectors in (None, of_vectors)]


def _are_letters(bracket: Syntax) -> bool:
    return all(isinstance(argument, s.Letter) and not argument.accents for argument in s.listed(s.parts(bracket)[0]))


def _unlike_descent(step: Step, words: str) -> Reason | None:
    """Descent takes the gradient away."""
    match step.right.syntax:
        case s.Terms((start, move), ("", "+")) as update if s.base_of(start) == s.base_of(step.left.syntax):
            is_plain = not any(isinstance(node, s.Terms) and node.signs[0] == "-" for node in s.descend(move))
            before = list(takewhile(lambda x: not any(y in _GRADIENTS for y in s.descend(x)), s.factors(move)))
            has_gradient = len(before) < len(s.factors(move))
            has_error = any(sign == "-" for x in s.descend(*before) for sign, _ in s.signed_terms(x))  # with the sign
            if is_plain and has_gradient and not has_error and _DESCENT.search(words) and not _ASCENT.search(words):
                return _differs(Formulas.DESCENT_STEP(), difference(update, replace(update, signs=("", "-"))))
    return None


def _unlike_bayes(step: Step, words: str, scope: Scope, options: Options) -> Reason | None:
    """Here the letters matter, and the rule is an identity of probabilities."""
    is_conditional = any(r"\mid" in s.separators(node) for node in s.descend(step.left.syntax))
    if not is_conditional or not _BAYES.search(words) or r"\frac" not in s.spell(step.right.syntax):
        return None
    found = mend(Step(step.left, "=", step.right), Scope(dialect=scope.dialect), options, "right")
    if found is None or not found.says_something:
        return None
    return _differs(Formulas.BAYES_RULE(), difference(step.right.syntax, found.step.right.syntax))
