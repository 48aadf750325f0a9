"""Constants of the method, and the limits on input."""

DAMPING = 0.85
SPACE = "minilm"
WORDNET = "wn30"
MODEL = "Xenova/all-MiniLM-L6-v2"
MODEL_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
SIZE = 12_000
NEIGHBOURS = 50
RANDOM_SEED = 0
CLASS_MODELS = ("cent", "gm", "gmm", "knn", "one-svm", "offset", "svm-linear", "svm-rbf", "ridge")

MAX_WORDS = 200_000
MAX_NEIGHBOURS = 500
MAX_DIMENSIONS = 8_192
MAX_SEEDS = 1_000
MAX_ROW_BYTES = 1 << 20
MOST_USES_EDGES = 1_000_000
"""A load that needs more writes none, unless it is asked to."""
