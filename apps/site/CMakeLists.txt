# The static site: a project of its own around battlecalc, which scripts/site configures with Emscripten.
cmake_minimum_required(VERSION 3.25)
project(battlecalc_site LANGUAGES C CXX)

set(LIBRARIES "" CACHE PATH "Where toolchain.sh put the outside libraries")
set(SITE "" CACHE PATH "The folder to write")

# battlecalc looks for no library whose target exists already.
function(library target)
  cmake_parse_arguments(PARSE_ARGV 1 its "" "" "ARCHIVES;DEFINES")
  list(TRANSFORM its_ARCHIVES REPLACE ".+" "${LIBRARIES}/lib/lib\\0.a")
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(${target} INTERFACE ${its_ARCHIVES})
  target_compile_definitions(${target} INTERFACE ${its_DEFINES})
endfunction()

include_directories(SYSTEM ${LIBRARIES}/include ${LIBRARIES}/include/eigen3)
foreach(target Boost::headers Eigen3::Eigen FastFloat::fast_float hwy::hwy Iconv::Iconv
    nlohmann_json::nlohmann_json rapidjson::rapidjson taocpp::pegtl Threads::Threads)
  library(${target})
endforeach()
library(Boost::program_options) # Only the command line needs it, and that is not built here.
library(csv::csv ARCHIVES csv)
library(EXPAT::EXPAT ARCHIVES expat)
library(fmt::fmt DEFINES FMT_HEADER_ONLY)
library(libzip::zip ARCHIVES zip z)
# Threads need shared memory, which a browser gives only to a host that sends special headers.
library(TBB::tbb DEFINES BATTLECALC_SERIAL)
library(utf8proc::utf8proc ARCHIVES utf8proc)
library(yaml-cpp::yaml-cpp ARCHIVES yaml-cpp DEFINES YAML_CPP_STATIC_DEFINE)

set(BATTLECALC_WEB ON)
add_subdirectory(../.. battlecalc EXCLUDE_FROM_ALL)

# Fights are worked out in the second group of layers. The first is downloaded more than it is run.
foreach(layer document model ruleset config analysis report commands)
  target_compile_options(battlecalc_${layer} PRIVATE -Oz)
endforeach()
foreach(layer policy formula battle engine rulesets)
  target_compile_options(battlecalc_${layer} PRIVATE -Os)
endforeach()
get_property(layers GLOBAL PROPERTY BATTLECALC_LAYERS)
set_target_properties(${layers} PROPERTIES POSITION_INDEPENDENT_CODE OFF)

add_executable(engine iconv.cpp module.cpp shared_rows.cpp)
battlecalc_compile_options(engine)
target_compile_options(engine PRIVATE -Oz)
target_link_libraries(engine PRIVATE battlecalc_commands battlecalc_rulesets embind)
target_link_options(engine PRIVATE -Os --no-entry --profiling-funcs
  -sMODULARIZE -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=FS
  # The page's security policy forbids eval.
  -sDYNAMIC_EXECUTION=0
  # With the stack first in memory, an overflow stops the module where it would have spoilt its data.
  -sSTACK_SIZE=8MB -Wl,--stack-first -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB)
# In the order of their names, which then go, like functions lie near enough for gzip to see that they are alike.
set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int reference-types sign-ext simd)
list(TRANSFORM features PREPEND --enable-)
add_custom_command(TARGET engine POST_BUILD
  COMMAND $ENV{EM_BINARYEN_ROOT}/bin/wasm-opt engine.wasm ${features} --reorder-functions-by-name --strip-debug
          --generate-stack-ir --optimize-stack-ir -o engine.wasm VERBATIM)

# The page's own build has installed its libraries, copied bundle.js beside them, and made report.html.
set(bundler ${battlecalc_BINARY_DIR}/apps/web/embed)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${battlecalc_SOURCE_DIR}/apps/web/src/*)
add_custom_command(OUTPUT ${SITE}/index.html
  COMMENT "Bundling the site"
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${SITE}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${SITE}
  COMMAND ${NODE_PROGRAM} bundle.js ${battlecalc_SOURCE_DIR}/apps/web/src $<TARGET_FILE:engine> ${SITE}
  WORKING_DIRECTORY ${bundler}
  DEPENDS engine battlecalc_web ${page_sources} VERBATIM)
add_custom_target(site ALL DEPENDS ${SITE}/index.html)
