"""GO's annotation rules, grouped by what they look at. ``Checker`` runs them."""
