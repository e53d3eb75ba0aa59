# Finds each outside library that the program needs, as a target. One whose target exists already is left alone,
# so that a surrounding project may bring its own.
include(FetchContent)

macro(battlecalc_find target)
  if(NOT TARGET ${target})
    find_package(${ARGN})
  endif()
endmacro()

# For a library with no CMake package that we can count on. With no LIBRARY, it is all headers.
function(battlecalc_find_files target)
  cmake_parse_arguments(PARSE_ARGV 1 find "OPTIONAL" "HEADER;LIBRARY" "")
  if(TARGET ${target})
    return()
  endif()
  string(REGEX REPLACE "::.*" "" name ${target})
  if(NOT find_OPTIONAL)
    set(required REQUIRED)
  endif()
  find_path(${name}_INCLUDE_DIR ${find_HEADER} ${required})
  if(find_LIBRARY)
    find_library(${name}_LIBRARY ${find_LIBRARY} ${required})
    set(library ${${name}_LIBRARY})
  endif()
  if(${name}_INCLUDE_DIR AND (library OR NOT find_LIBRARY))
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${${name}_INCLUDE_DIR})
    target_link_libraries(${target} INTERFACE ${library})
  endif()
endfunction()

# Unless TARGET was found, fetches the library NAME at a pinned commit and compiles its SOURCES. Its own build files
# are not run, so it adds no options, tests or install rules. FETCHCONTENT_SOURCE_DIR_NAME names a copy to use instead.
function(battlecalc_fetch target name repository commit)
  cmake_parse_arguments(PARSE_ARGV 4 fetch "" "" "INCLUDES;SOURCES;LIBRARIES")
  if(TARGET ${target})
    return()
  endif()
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${commit} SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
  list(TRANSFORM fetch_INCLUDES PREPEND ${${name}_SOURCE_DIR}/)
  list(TRANSFORM fetch_SOURCES PREPEND ${${name}_SOURCE_DIR}/)
  if(fetch_SOURCES)
    file(GLOB sources ${fetch_SOURCES})
    add_library(fetched_${name} STATIC ${sources})
    set_target_properties(fetched_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD_BATCH_SIZE 0)
    target_compile_options(fetched_${name} PRIVATE -w)
    target_include_directories(fetched_${name} SYSTEM PUBLIC ${fetch_INCLUDES})
    target_link_libraries(fetched_${name} PUBLIC ${fetch_LIBRARIES})
  else()
    add_library(fetched_${name} INTERFACE)
    target_include_directories(fetched_${name} SYSTEM INTERFACE ${fetch_INCLUDES})
  endif()
  add_library(${target} ALIAS fetched_${name})
endfunction()

battlecalc_find(Boost::headers Boost REQUIRED CONFIG)
battlecalc_find(Eigen3::Eigen Eigen3 REQUIRED CONFIG)
battlecalc_find(EXPAT::EXPAT EXPAT REQUIRED)
battlecalc_find(fmt::fmt fmt REQUIRED)
battlecalc_find(hwy::hwy hwy REQUIRED CONFIG)
battlecalc_find(Iconv::Iconv Iconv REQUIRED)
battlecalc_find(nlohmann_json::nlohmann_json nlohmann_json REQUIRED)
battlecalc_find(TBB::tbb TBB REQUIRED)
battlecalc_find(Threads::Threads Threads REQUIRED)
battlecalc_find_files(FastFloat::fast_float HEADER fast_float/fast_float.h)
battlecalc_find_files(utf8proc::utf8proc HEADER utf8proc.h LIBRARY utf8proc)
battlecalc_find_files(libzip::zip HEADER zip.h LIBRARY zip)
battlecalc_find_files(rapidjson::rapidjson HEADER rapidjson/reader.h)

battlecalc_find(Boost::program_options Boost QUIET CONFIG OPTIONAL_COMPONENTS program_options)
battlecalc_fetch(Boost::program_options program_options https://github.com/boostorg/program_options.git
  boost-${Boost_VERSION} # The release of the headers that it is compiled with.
  INCLUDES include SOURCES src/*.cpp LIBRARIES Boost::headers)

battlecalc_find_files(csv::csv HEADER csv.h LIBRARY csv OPTIONAL)
if(NOT TARGET csv::csv)
  enable_language(C)
endif()
battlecalc_fetch(csv::csv libcsv https://github.com/rgamble/libcsv.git
  b1d5212831842ee5869d99bc208a21837e4037d5 # 3.0.3
  INCLUDES . SOURCES libcsv.c)

battlecalc_find(taocpp::pegtl pegtl QUIET CONFIG)
battlecalc_fetch(taocpp::pegtl pegtl https://github.com/taocpp/PEGTL.git
  be527327653e94b02e711f7eff59285ad13e1db0 # 3.2.8
  INCLUDES include)

battlecalc_find(yaml-cpp::yaml-cpp yaml-cpp QUIET CONFIG)
# Before 0.8 its target has no namespace.
if(TARGET yaml-cpp AND NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()
battlecalc_fetch(yaml-cpp::yaml-cpp yaml https://github.com/jbeder/yaml-cpp.git
  f7320141120f720aecc4c32be25586e7da9eb978 # 0.8.0
  INCLUDES include SOURCES src/*.cpp)
