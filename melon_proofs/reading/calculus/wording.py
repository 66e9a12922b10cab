"""What the words of a note say of how to read a step: its layout, its variable, what is large or small.

Each is stated as a declaration of a name that no formula can have.
"""

from enum import Enum

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.scope import Scope

STATED_LAYOUT = "stated layout"  # the convention whose first option is the layout that words name


class Wording(Enum):
    NUMERATOR_LAYOUT = s.Word("numerator layout")
    DENOMINATOR_LAYOUT = s.Word("denominator layout")
    VARIES = s.Word("what varies")
    LARGE = s.Word("what is large")
    VERY_NEGATIVE = s.Word("what is very negative")
    SMALL = s.Word("what is small")

    def of(self, *letters: Syntax) -> s.Related:
        return s.Related((self.value, s.Listing(letters, ("", *[","] * len(letters))[: len(letters)])), ("", r"\in"))

    def is_in(self, scope: Scope) -> bool:
        return scope.declaration_of(Name(self.value)) is not None

    def names_in(self, scope: Scope) -> list[Name]:
        said = scope.declaration_of(Name(self.value))
        return list(filter(None, map(name_of, s.listed(said.within)))) if said and said.within else []
