include(GNUInstallDirs)

# The compiler settings for our own targets. None of them reaches a program that links the library.
function(battlecalc_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # An include's path is the file's path from the top of the checkout.
  target_include_directories(${target} PRIVATE ${battlecalc_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD_BATCH_SIZE 0)
  # Fused multiply-adds round differently, so a seed would give other bytes on another processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    # GCC 12 reports these falsely inside std::string and std::optional.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
    # Clang reports this inside GCC 12's std::stable_sort.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
    # Collecting its own garbage less often makes GCC faster.
    $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=800000>
    $<$<BOOL:${BATTLECALC_WERROR}>:-Werror>)
  if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_EXPORT_COMPILE_COMMANDS)
    battlecalc_list_for_editors(${target})
  endif()
endfunction()

# Puts each of TARGET's sources in compile_commands.json. A unity build would list only its own joined files, so
# they are listed through TARGET_alone, which compiles them one by one and is built only when it is asked for.
function(battlecalc_list_for_editors target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  get_target_property(folder ${target} SOURCE_DIR)
  list(TRANSFORM sources PREPEND ${folder}/ REGEX "^[^/]")
  if(NOT sources)
    return()
  endif()
  add_library(${target}_alone OBJECT EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${target}_alone PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS ON CXX_EXTENSIONS OFF)
  target_compile_features(${target}_alone PRIVATE cxx_std_20)
  target_link_libraries(${target}_alone PRIVATE $<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},LINK_LIBRARIES>>)
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
    set_property(TARGET ${target}_alone PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
  endforeach()
endfunction()

# Has the generated files made before TARGET, in a target of their own. As part of TARGET, they would wait for every
# library that it uses to be built, and so would all its sources.
function(battlecalc_generate_first target name)
  add_custom_target(${target}_${name} DEPENDS ${ARGN})
  add_dependencies(${target} ${target}_${name})
endfunction()

# Makes the current folder the library battlecalc_NAME.
#   USES       earlier layers
#   LIBRARIES  outside libraries, which stay out of installed headers
#   INSTALLS   the headers that are public, which other programs include as "battlecalc/NAME/..."
function(battlecalc_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LIBRARIES;INSTALLS")
  set(target battlecalc_${name})
  set(public_root ${PROJECT_BINARY_DIR}/public)

  set(public_headers)
  foreach(header IN LISTS layer_INSTALLS)
    set(copy ${public_root}/battlecalc/${name}/${header})
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/public_header.cmake)
    add_custom_command(OUTPUT ${copy} COMMENT "Preparing the public header ${name}/${header}"
      COMMAND ${CMAKE_COMMAND} -DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/${header} -DOUTPUT=${copy} -P ${script}
      DEPENDS ${header} ${script} VERBATIM)
    list(APPEND public_headers ${copy})
  endforeach()

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
  add_library(${target} STATIC ${sources})
  battlecalc_generate_first(${target} headers ${public_headers})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX POSITION_INDEPENDENT_CODE ON)
  battlecalc_compile_options(${target})
  target_compile_options(${target} PRIVATE -fno-semantic-interposition $<$<CONFIG:Release>:-O2>)
  file(MAKE_DIRECTORY ${public_root})
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${public_root}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  list(TRANSFORM layer_USES PREPEND battlecalc_)
  target_link_libraries(${target} PUBLIC ${layer_USES} PRIVATE ${layer_LIBRARIES})

  # Its own folder and those that it may include, which tests/layers holds it to.
  file(RELATIVE_PATH folders ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  foreach(used IN LISTS layer_USES)
    get_target_property(more ${used} BATTLECALC_FOLDERS)
    list(APPEND folders ${more})
  endforeach()
  list(REMOVE_DUPLICATES folders)
  set_target_properties(${target} PROPERTIES BATTLECALC_FOLDERS "${folders}")
  set_property(GLOBAL APPEND PROPERTY BATTLECALC_LAYERS ${target})
  if(PROJECT_IS_TOP_LEVEL)
    install(FILES ${public_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/battlecalc/${name})
  endif()
endfunction()
