import subprocess
import sys
import tarfile
from importlib import metadata
from pathlib import Path


def test_the_wheel_is_for_the_stable_abi() -> None:
    assert "Tag: cp310-abi3-" in str(metadata.distribution("battlecalc").read_text("WHEEL"))


def test_the_source_distribution_holds_all_that_the_build_reads(checkout: Path, tmp_path: Path) -> None:
    """Compiling it would take minutes, so this stops once its build is configured."""
    make = [sys.executable, "setup.py", "-q", "egg_info", "-e", str(tmp_path), "sdist", "-d", str(tmp_path)]
    subprocess.run(make, cwd=checkout, check=True)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as archive:
        archive.extractall("unpacked", filter="data")
    source = next(Path("unpacked").iterdir())
    for folder in ("apps", "framework", "rulesets"):
        for file in (checkout / folder).rglob("*.[ch]pp"):
            assert "node_modules" in file.parts or (source / file.relative_to(checkout)).is_file()
    options = ["-DBATTLECALC_PYTHON=ON", "-DBATTLECALC_WEB=OFF", f"-DPython_EXECUTABLE={sys.executable}"]
    subprocess.run(["cmake", "-S", source, "-B", "build", *options], check=True)
