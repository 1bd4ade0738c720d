import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
def test_the_users_settings_are_left_alone():
    pytest.importorskip("galois")
    paths = os.pathsep.join([str(Path(__file__).parents[2]), *sys.path])
    command = [sys.executable, "-m", "tests.faults.global_state"]
    assert subprocess.check_output(command, text=True, env={**os.environ, "PYTHONPATH": paths}) == ""
