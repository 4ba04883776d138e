#pragma once

#include "profile/profile_stack.hpp"

namespace ompiup::profile {

struct Setting {
  Strings path;      // of keys, from the top
  std::string value; // as YAML, on one line
  std::string origin;
  bool is_item = false; // one of several of a list
};

// Every value that the profile files, the flags or the defaults give, sorted by key.
std::vector<Setting> settings_in_effect(const ProfileStack& stack);

} // namespace ompiup::profile
