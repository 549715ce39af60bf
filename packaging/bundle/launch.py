"""What the bundle's executables run."""

import multiprocessing
import os
import sys

from curator_app.__main__ import main

if __name__ == "__main__":
    multiprocessing.freeze_support()  # A batch's worker is this same executable, and gets no further.
    if sys.platform == "linux":
        # A browser opened from the window must load the system's libraries. A worker then finds the bundle's anew.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = users_own
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    sys.exit(main())
