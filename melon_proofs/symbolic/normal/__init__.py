"""The normal form: polynomials over atoms, in which sums, powers and indicators are put in one canonical shape.

Sums hold polynomials and polynomials hold sums, so these modules call one another. All of them keep one promise: every
atom of a polynomial is defined wherever the context's facts hold, for all values of its indices. In particular an atom
with a negative exponent is not 0, and one with a fractional exponent is not negative.
"""
