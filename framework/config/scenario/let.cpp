#include "framework/config/scenario/let.hpp"

namespace battlecalc {

Lets read_lets(const Node& let) { throw BadInput("unknown key 'let'", let.start()); }

bool is_formula(const Field& /*field*/, const Node& /*node*/) { return false; }

ValueFormula read_formula(const Field& /*field*/, const Node& /*node*/, const Lets& /*lets*/) { return {}; }

}  // namespace battlecalc
