"""Which law is stated of a name. This looks at syntax only, so that any part of the reader may ask."""

from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance import facts
from melon_proofs.reading.chance.facts import Stated
from melon_proofs.reading.chance.named.spelling import Spelled, spelled_law
from melon_proofs.reading.context import Context
from melon_proofs.reasons.chance import Chance


def stated_of(cx: Context, name: Name) -> Stated | None:
    """What makes the name a source."""
    has_facts = facts.stated(cx.scope) or cx.scope.independences
    if not has_facts or cx.attempt.guesses.laws_set_aside or not facts.uses_laws(cx.survey.formulas, cx.scope):
        return None
    laws = facts.stated(cx.scope)[::-1]
    own = [law for law in laws if name in law.names] or [
        law for law in laws if any(facts.covers(subject, name) for subject in law.names)
    ]
    # X_i \sim N(0, 1) and "the X_i are i.i.d." may be two facts. A plain X beside them is one more of their kind.
    own = sorted(own, key=lambda law: law.law == s.NOTHING) or [
        replace(law, names=(name,), first=None, last=None)
        for law in laws
        if not name.slots and any(x.stem == name.stem and has_one_law(x, law) for x in law.names)
    ]
    if len({law.law for law in own} - {s.NOTHING}) > 1:
        cx.doubt(Chance.SEVERAL_LAWS(name=name.spelled))
    if own and (law_in(cx, own[0].law) or _is_sample(cx, name, own[0])):
        return own[0]
    families = [group.blocks[0][0] for group in facts.independences(cx.scope) if group.is_within_family]
    subject = next((subject for subject in families if facts.covers(subject, name)), None)
    return Stated((subject,), (), subject.syntax, independent=True) if subject else None


def has_one_law(subject: Name, law: Stated) -> bool:
    return facts.is_family(subject) and not s.stems(*subject.slots) & s.stems(law.law, *law.given)


def _is_sample(cx: Context, name: Name, law: Stated) -> bool:
    """Whether the name belongs to a family that is drawn from a law of which nothing is known."""
    has_family = any(
        facts.is_family(x) and x.stem == name.stem for other in facts.stated(cx.scope) for x in other.names
    )
    has_members = any(other.stem == name.stem and other.slots for other in cx.survey.names)
    return has_family and has_members and not law.given


def law_in(cx: Context, node: Syntax, after_sim: bool = True) -> Spelled | None:
    """The law that the node names, or is defined as."""
    bodies = [d.body for d in reversed(cx.scope.definitions) if node in (d.head, d.name.syntax)]
    return spelled_law(bodies[0], after_sim=False) if bodies else spelled_law(node, after_sim)
