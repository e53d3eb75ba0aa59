# conda-forge's Emscripten depends on Binaryen 117, which cannot read what it compiles. So a newer one stands apart.
name: battlecalc-binaryen
channels:
  - conda-forge
dependencies:
  - binaryen=121
