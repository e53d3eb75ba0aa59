battlecalc_layer(model USES chance LIBRARIES fmt::fmt FastFloat::fast_float
  INSTALLS side.hpp stats.hpp schema.hpp records.hpp scenario.hpp strike.hpp schedule.hpp chain.hpp battle.hpp
           settings.hpp metrics.hpp result.hpp table.hpp format.hpp working.hpp)
