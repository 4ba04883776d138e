#pragma once

#include "install/lookup.hpp"
#include "tree/compare.hpp"
#include "verify/verify.hpp"

namespace ompiup::manage {

inline fs::path node_check_directory(const fs::path& root) { return root / ".store/.checks"; }

struct VerifyOptions {
  Strings skipped;
  int nodes = 0;
  bool all_nodes = false;
  std::string partition;
  std::string hostfile;
};

verify::Report verify_install(const install::Context& context, const std::string& target, const VerifyOptions& options);

std::vector<tree::Comparison> compare_installs(const install::Context& context, const install::Reference& first,
                                               const install::Reference& second);

} // namespace ompiup::manage
