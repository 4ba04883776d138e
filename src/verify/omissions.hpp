#pragma once

#include "verify/session.hpp"

namespace ompiup::verify {

// What a check leaves out for one tree, because the release or its settings cannot have it.
struct Omissions {
  std::string whole;                        // why all of it is left out, if it is
  std::map<std::string, std::string> cases; // why each of these is
};

// Throws if the recipe has a condition for the check and ompi_info fails.
Omissions omissions_of(const std::string& check, Session& session);

} // namespace ompiup::verify
