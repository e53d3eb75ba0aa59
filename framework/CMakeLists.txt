# Each layer may use only those before it.
foreach(layer document chance model policy ruleset engine formula config analysis report commands)
  add_subdirectory(${layer})
endforeach()
