# What scripts/wheel needs that Debian 12 lacks: auditwheel copies the shared libraries into the wheel.
name: battlecalc-wheel
channels:
  - conda-forge
dependencies:
  - auditwheel
  - patchelf
