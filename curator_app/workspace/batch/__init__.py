"""Annotating, proposing and finding evidence in any number of articles, outside the window."""
