# The C++ has a folder of its own, so that its glob never walks a developer's node_modules.
add_subdirectory(embed)
