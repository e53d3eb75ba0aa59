battlecalc_layer(cli USES server LIBRARIES fmt::fmt Boost::program_options INSTALLS command_line.hpp)
target_compile_definitions(battlecalc_cli PRIVATE BATTLECALC_VERSION="${PROJECT_VERSION}")

# The program's main stays out of the library, so that another program can bring its own.
add_executable(battlecalc ../main.cpp)
battlecalc_compile_options(battlecalc)
target_link_libraries(battlecalc PRIVATE battlecalc_cli battlecalc_rulesets)
set_target_properties(battlecalc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
