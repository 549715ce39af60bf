"""NCGOCR: GO terms as statements of named concepts, grounded in the text and judged by a classifier."""
