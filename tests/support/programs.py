import os
import shutil

import pytest


def program(*names):
    """The path of the first that is installed. Without one a test is skipped; in CI it fails."""
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path
