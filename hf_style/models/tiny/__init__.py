"""The tiny editor: a recurrent tagger of whole words, for changes of inflection."""
