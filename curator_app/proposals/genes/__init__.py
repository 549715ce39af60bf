"""The genes and organisms that a paper names."""
