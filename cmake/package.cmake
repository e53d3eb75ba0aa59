# The target battlecalc::battlecalc, what `cmake --install` installs, and the Debian package.
get_property(layers GLOBAL PROPERTY BATTLECALC_LAYERS)

# Inside another project, the layers are linked into that project's program, and nothing else is built.
if(NOT PROJECT_IS_TOP_LEVEL)
  add_library(battlecalc_library INTERFACE)
  add_library(battlecalc::battlecalc ALIAS battlecalc_library)
  target_link_libraries(battlecalc_library INTERFACE ${layers})
  set_target_properties(battlecalc PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

# Installed, they are one shared library, so that its users need none of the libraries that we build with.
add_library(battlecalc_library SHARED)
add_library(battlecalc::battlecalc ALIAS battlecalc_library)
foreach(layer IN LISTS layers)
  target_sources(battlecalc_library PRIVATE $<TARGET_OBJECTS:${layer}>)
  target_include_directories(battlecalc_library INTERFACE
    $<BUILD_INTERFACE:$<TARGET_PROPERTY:${layer},INTERFACE_INCLUDE_DIRECTORIES>>)
endforeach()
target_link_libraries(battlecalc_library PRIVATE ${layers})
target_compile_features(battlecalc_library INTERFACE cxx_std_20)
set_target_properties(battlecalc_library PROPERTIES
  OUTPUT_NAME battlecalc EXPORT_NAME battlecalc LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

add_custom_command(OUTPUT battlecalc.1 battlecalc.bash
  COMMAND battlecalc generate man --output battlecalc.1
  COMMAND battlecalc generate bash --output battlecalc.bash
  DEPENDS battlecalc VERBATIM)
add_custom_target(installable ALL DEPENDS battlecalc_library battlecalc.1 battlecalc.bash)

install(TARGETS battlecalc)
install(TARGETS battlecalc_library EXPORT battlecalc INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${PROJECT_BINARY_DIR}/battlecalc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/battlecalc.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME battlecalc)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
install(DIRECTORY docs configs rulesets TYPE DOC REGEX "(\\.[ch]pp|\\.in|CMakeLists\\.txt)$" EXCLUDE)

include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/battlecalc)
write_basic_package_version_file(battlecalc-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/battlecalc-config-version.cmake DESTINATION ${config_folder})
install(EXPORT battlecalc NAMESPACE battlecalc:: FILE battlecalc-config.cmake DESTINATION ${config_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The battlecalc project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A combat calculator for players and game designers, with a command line,
a web page and a C++ library.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
