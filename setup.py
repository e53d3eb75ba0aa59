"""Has CMake build the Python package's compiled and generated parts. pyproject.toml says the rest."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):
    """BATTLECALC_BUILD may name a configured build folder, whose compiled code is then used again."""

    def run(self) -> None:
        folder = os.environ.get("BATTLECALC_BUILD", self.build_temp)
        options = ["-DBATTLECALC_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}", "--log-level=WARNING"]
        if "BATTLECALC_BUILD" not in os.environ:
            options += ["-DCMAKE_UNITY_BUILD=ON", f"-DBATTLECALC_WEB={shutil.which('npm') is not None}"]
        for arguments in (
            ["-S", str(ROOT), "-B", folder, *options],
            ["--build", folder, "--target", "python_package", "--parallel", str(os.cpu_count() or 1)],
            ["--install", folder, "--component", "python", "--strip", "--prefix", self.build_lib],
        ):
            subprocess.run(["cmake", *arguments], check=True)


setup(
    version=re.findall(r"project\(battlecalc VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("battlecalc._core", sources=[], py_limited_api=True)],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": "build/setuptools"}, "bdist_wheel": {"py_limited_api": "cp310"}},
)
