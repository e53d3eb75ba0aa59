find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
# Its flags change the size of its structs, so they must be those that the shared library was built with.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

battlecalc_layer(server USES report web LIBRARIES fmt::fmt nlohmann_json::nlohmann_json PkgConfig::httplib)
# httplib.h brings macros, its own and those of OpenSSL, that the other files should not meet.
set_source_files_properties(http_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
