"""The macros of an author, of LaTeX packages and of a site: how they are defined and expanded."""
