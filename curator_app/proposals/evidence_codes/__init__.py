"""The likely evidence code of a claim, and the wording that points to it."""
