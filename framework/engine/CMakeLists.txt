battlecalc_layer(engine USES ruleset LIBRARIES Boost::headers Eigen3::Eigen fmt::fmt hwy::hwy TBB::tbb
  INSTALLS run.hpp)

# The first includes itself once for each instruction set. The second is slow to compile.
set_source_files_properties(race/kernels.cpp exact/sparse_loop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Unoptimised vector code is too slow even for tests.
set_source_files_properties(race/kernels.cpp PROPERTIES COMPILE_OPTIONS $<IF:$<CONFIG:Release>,-O3,-O1>)
