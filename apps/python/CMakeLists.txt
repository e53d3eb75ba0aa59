# setup.py builds the target python_package and installs the component python. Neither is part of `all`.
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)

Python_add_library(python_core MODULE EXCLUDE_FROM_ALL module.cpp watch.cpp)
battlecalc_compile_options(python_core)
target_link_libraries(python_core PRIVATE battlecalc_cli battlecalc_rulesets)
target_compile_definitions(python_core PRIVATE BATTLECALC_VERSION="${PROJECT_VERSION}"
  Py_LIMITED_API=0x030A0000) # The stable ABI of Python 3.10, as in setup.py.
target_link_options(python_core PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(python_core PROPERTIES OUTPUT_NAME _core SUFFIX .abi3.so CXX_VISIBILITY_PRESET hidden
  INSTALL_RPATH_USE_LINK_PATH ON)

add_custom_command(OUTPUT _commands.py
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=$<TARGET_FILE_DIR:python_core>
          ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/write_commands.py _commands.py
  DEPENDS python_core write_commands.py VERBATIM)
add_custom_target(python_package DEPENDS _commands.py)

install(TARGETS python_core LIBRARY DESTINATION battlecalc COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_commands.py DESTINATION battlecalc COMPONENT python EXCLUDE_FROM_ALL)
