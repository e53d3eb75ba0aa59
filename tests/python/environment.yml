# What the Python tests and lints need. The Python is Debian 12's version, which the wheel is built for.
name: battlecalc-python-tests
channels:
  - conda-forge
dependencies:
  - python=3.11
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
