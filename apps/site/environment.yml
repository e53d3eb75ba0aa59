# The compiler of the static site, and the libraries of which it needs only headers. scripts/site installs them.
name: battlecalc-site
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
  - eigen=5.0.1
  - fast_float=8.1.0
  - fmt=12.2.0
  - libboost-headers=1.91.0
  - libhwy=1.4.0
  - nlohmann_json=3.12.0
  - rapidjson=1.1.0.post20250205
