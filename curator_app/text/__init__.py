"""Normalising text and splitting it into words and sentences."""
