"""Run the tests on the lowest version of each dependency that pyproject.toml allows.

python scripts/test_lowest.py [PYTEST ARGUMENTS]
"""

import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).parent.parent


def main():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    floors = [each.partition(",")[0].replace(">=", "==") for each in project["dependencies"]]
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
        install = [python, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[dev]", *floors]
        subprocess.run(install, check=True)
        print("Testing with", *floors, flush=True)
        return subprocess.run([python, "-m", "pytest", "-q", *sys.argv[1:]], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
