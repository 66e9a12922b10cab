import pytest

from melon_proofs.notes.sources.files import read_notes


@pytest.fixture
def regions(write):
    """The regions of a file with the given name and content."""

    def regions(name, content):
        (note,) = read_notes([write(name, content)])
        return note.regions

    return regions


@pytest.fixture
def formulas(regions):
    """The formulas of a file, with their white space evened out."""
    return lambda name, content: [" ".join(region.latex.split()) for region in regions(name, content)]
