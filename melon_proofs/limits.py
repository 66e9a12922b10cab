"""Every stated limit on input and work. docs/limits.md explains them, and docs/settings.md the cache's."""

# A formula
FORMULA_CHARACTERS = 20_000
NESTING = 50
TREE_NODES = 50_000
WRITTEN_NODES = 2_000  # in the two sides of a step and the conditions that bear on it
FACTORS = 200  # in one product
READINGS = 24
TAYLOR_ORDER = 7  # the evaluator's work doubles with each

# Chance
RANDOM_POWER = 12  # the highest that is multiplied out
RANDOM_TERMS = 400  # that one product of sums may give
FAMILY_MEMBERS = 4  # different ones in one product
TABLE_VARIABLES = 5

# A file
FILE_BYTES = 20_000_000
FILE_LINES = 200_000
FILE_DELIMITERS = 200_000  # signs that may open a formula, a comment or code
INPUT_DEPTH = 20
MACRO_TOKENS = 50_000  # made by one use of a macro
NOTE_MACRO_TOKENS = 3_000_000

# A step of a note
ROWS_IN_A_BRACKET = 8
FACTS_IN_FORCE = 200  # beyond it the oldest are dropped, which keeps the pass linear
STATED_CONDITIONS = 8
EARLIER_ROWS = 3
UNFOLDED_DEFINITIONS = 8
NOTE_DEFINITION_DEPTH = 5  # further down, a chain of definitions has strayed into another topic
NOTE_DEFINITION_NODES = 1_200
EDITED_TOKENS = 400  # of a side in which a small edit is sought

# The evaluator
EVALUATION_WORK = 1_200_000  # operations that it may spend on one reading of a step
EXACT_BITS = 50_000  # a longer fraction is carried on as an approximation with a bounded error
PRECISION_BITS = 4_096
SMOOTH_ARGUMENTS = 100  # numbers that go into an unknown function that is differentiated or integrated
EXPONENT_BITS = 256  # the longest whole part of an exponent, or of the argument of a sine or a factorial

# The prover, and derive
PROOF_WORK = 60_000  # steps on terms, counted and not timed, before the prover gives up
SYMPY_WORK = 750_000  # terms that SymPy may build for the limits, series and integrals of one step
PROOF_SECONDS = 10.0  # of CPU time
WALL_CLOCK_FACTOR = 10  # a proof is also stopped after this many times its CPU limit has passed on the clock
PROOF_BYTES = 1_500_000_000
DERIVED_LINES = 30  # of one calculation
DERIVED_SYMBOLS = 400  # in a line that is worked on further

# A claim
STATEMENT_SECONDS = 60.0  # on the clock, for one statement with all its witnesses
THOROUGH_FACTOR = 60  # times as long, with --deep or --mutants

# The cache
CACHE_BYTES = 100_000_000
