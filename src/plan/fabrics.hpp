#pragma once

#include "plan/features.hpp"

namespace ompiup::plan {

// Settles which fabrics the compute nodes have, notes them in `situation`, and picks the feature to drive each.
// A fabric that the release cannot drive gives a finding that says what would work.
Wishes decide_fabrics(Plan& plan, recipe::Situation& situation, const Inputs& inputs);

} // namespace ompiup::plan
