#pragma once

#include "base/path.hpp"
#include "base/text.hpp"

namespace ompiup::os {

struct User {
  std::string name;
  fs::path home;
};

// By name, or by number.
std::optional<User> find_user(const std::string& key);
std::string user_name();

// The lines that the host's `getent` gives. A static program reaches LDAP, SSSD and NIS in no other way, since their
// modules belong to the host's C library.
Strings ask_name_service(const std::string& database, const std::string& key);

} // namespace ompiup::os
