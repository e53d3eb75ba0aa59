# What the Python tests and lints need. The Python is newer than Debian 12's, which builds the wheel.
name: battlecalc-python-tests
channels:
  - conda-forge
dependencies:
  - python=3.13
  - pip
  - distributed
  - matplotlib-base
  - mypy
  - pandas
  - pandas-stubs
  - pytest
  - ruff
  - setuptools
  - types-setuptools
