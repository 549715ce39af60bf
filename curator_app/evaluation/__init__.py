"""Corpus readers, folds and scores."""
