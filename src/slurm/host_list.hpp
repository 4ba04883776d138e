#pragma once

#include "base/text.hpp"

namespace ompiup::slurm {

constexpr std::size_t k_max_hosts = 16384;

// The names that a list such as `gpu[01-04,7],rack[1-2]n[1-3]` stands for, in its order.
// Null if its brackets or ranges are faulty. It stops at k_max_hosts + 1 names.
std::optional<Strings> expand_host_list(std::string_view list);

} // namespace ompiup::slurm
