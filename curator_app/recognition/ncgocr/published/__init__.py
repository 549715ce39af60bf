"""NCGOCR as Yang et al. published it (doi:10.1093/database/bay115)."""
