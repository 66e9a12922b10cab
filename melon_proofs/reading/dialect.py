"""How loosely a text may be meant: a statement that is handed over whole, or a step in somebody's notes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Dialect:
    gathered_facts: bool = False  # the scope was pieced together, so a fact may be out of date, or missing
    loose_shapes: bool = False  # rows, columns and numbers are mixed, and bold is dropped
    loose_letters: bool = False  # a superscript may be a label, and sigma, delta, pi or d may be anything


STATEMENT = Dialect()
NOTES = Dialect(gathered_facts=True, loose_shapes=True, loose_letters=True)
