"""The catalogue: a folder for each chapter, a file for each topic, and the book's data.

`loader` finds claims, `running` verifies them over the cores, and `datasets` reads the tables.
"""
