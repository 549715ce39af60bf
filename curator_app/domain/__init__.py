"""The nouns of GO curation, as plain values."""
