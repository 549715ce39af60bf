"""The public functions, which are used as ``curator_app.annotate`` and so on."""
