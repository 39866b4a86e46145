"""The analyser: a tagger, entity recogniser and dependency parser on one encoder."""
