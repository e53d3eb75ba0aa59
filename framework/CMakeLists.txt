# Each layer may use only those before it.
foreach(layer document chance model formula policy battle ruleset engine config analysis report commands)
  add_subdirectory(${layer})
endforeach()
