"""Finding mentions of GO terms: FiGO, NCGOCR, and learning from decisions."""
