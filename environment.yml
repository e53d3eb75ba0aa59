# All that the build and the tests need, from conda-forge, for any system other than Debian 12.
# CMake fetches libcsv and PEGTL, which conda-forge lacks.
name: battlecalc
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake>=3.25
  - ninja
  - git
  - nodejs>=18
  - eigen
  - expat
  - fast_float
  - fmt
  - libboost-devel
  - libhwy
  - libutf8proc
  - libzip
  - nlohmann_json
  - rapidjson
  - tbb-devel
  - yaml-cpp
  # For the Python package.
  - pip
  - setuptools
  # For the tests.
  - gmock
  - groff
  - jq
  - nginx
  - parallel
  - rapidcheck
