#pragma once

#include "plan/plan.hpp"

namespace ompiup::plan {

// Reasons are left out: they name profile lines and devices, which change without changing the install.
// Records hold these keys, so a change in how they are made has every site build again.
void compute_keys(Plan& plan, const std::string& templates_digest);

} // namespace ompiup::plan
