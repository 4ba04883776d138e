#pragma once

#include "base/path.hpp"
#include "base/text.hpp"

#include <map>
#include <string>

namespace ompiup::tree {

using ParameterValues = std::map<std::string, std::string>;

// The user's own, below the home directory.
constexpr const char* k_user_parameter_file = ".openmpi/mca-params.conf";

inline bool is_parameter_file(const fs::path& file) { return has_text(file.string(), "mca-params"); }

// Reads an MCA parameter file as Open MPI does: a value is the rest of its line, and the last duplicate wins.
ParameterValues parse_parameter_file(const std::string& text);

} // namespace ompiup::tree
