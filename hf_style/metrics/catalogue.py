"""The metrics' names and default models, light enough for `--help` to import."""

SENTIMENT_CLASSIFIER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
LANGUAGE_MODEL = "openai-community/gpt2"
SENTENCE_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WORD_VECTORS = "en_core_web_md"

COPY = "copy"  # the system that returns its input

PARALLEL_METRICS = ("exact_match", "sentence_bleu")
USUAL_METRICS = (
    "accuracy",
    "ref_bleu",
    "self_bleu",
    "chrf",
    "perplexity",
    "similarity",
    "g",
    "joint",
)
THESIS_METRICS = ("transfer_strength", "content_preservation", "fluency")
METRICS = PARALLEL_METRICS + USUAL_METRICS + THESIS_METRICS
