"""Failures that the user can act on."""


class CuratorError(Exception):
    """Its message is a whole sentence for the user, shown as it is and without a traceback."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the job that called it."""
