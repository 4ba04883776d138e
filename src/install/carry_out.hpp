#pragma once

#include "install/install.hpp"
#include "install/produce.hpp"

namespace ompiup::install {

// Where an install gets binaries that none of its generations has.
struct BinarySupply {
  std::string spec; // for the record
  std::function<Assessment(const Wishes&)> assess;
  std::function<bool(NewGeneration&, const Restore&)> restore; // false if it must be compiled after all
  std::function<void(NewGeneration&, const Compile&)> compile;
};

Wishes wishes_of(const PlannedInstall& planned, const InstallOptions& options);

// Decides under the name's lock, and does what was decided. `result` is filled in as far as it gets, even if it throws.
void decide_and_carry_out(const Context& context, const PlannedInstall& planned, const InstallOptions& options,
                          const BinarySupply& supply, PhaseTimes& times, InstallResult& result);

} // namespace ompiup::install
