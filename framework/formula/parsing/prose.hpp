#pragma once

#include <string>
#include <string_view>

namespace battlecalc::formula {

/// A formula as a player would say it: "its attack + the target's armour". Any other text stays as it is.
std::string in_prose(std::string_view formula);

/// The same for one that is known to be a condition: "it is poisoned".
std::string condition_in_prose(std::string_view formula);

}  // namespace battlecalc::formula
