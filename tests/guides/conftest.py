import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

GUIDES = Path(__file__).parents[2] / "docs" / "guides"


@pytest.fixture
def follow(tmp_path):
    """Runs each `sh` and `python` block of a guide in `tmp_path`, and gives what each printed.

    `small` maps text in the guide, such as the name of a large model, to what stands in for it.
    """
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    programs = {"sh": ("bash", "-euo", "pipefail", "-c"), "python": (sys.executable, "-c")}

    def run(guide, small=None):
        text, printed = (GUIDES / guide).read_text(encoding="utf-8"), []
        for large, stand_in in (small or {}).items():
            assert large in text
            text = text.replace(large, stand_in)
        for language, block in re.findall(r"^```(sh|python)\n(.*?)^```", text, re.M | re.S):
            done = subprocess.run(
                [*programs[language], block],
                cwd=tmp_path,
                env=os.environ | {"PATH": path},
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0, f"{block}\n{done.stderr}"
            printed.append(done.stdout)
        return printed

    return run
