"""A project's learning: a layer on the frozen NCGOCR, derived wholly from the curator's decisions."""
