battlecalc_layer(policy USES formula LIBRARIES fmt::fmt Boost::headers
  INSTALLS context.hpp concepts.hpp slots.hpp action.hpp duel.hpp hit.hpp crit.hpp damage.hpp schedules.hpp)
