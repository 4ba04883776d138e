#pragma once

#include <map>
#include <string>

namespace ompiup::tree {

using ParameterValues = std::map<std::string, std::string>;

// Reads an MCA parameter file as Open MPI does: a value is the rest of its line, and the last duplicate wins.
ParameterValues parse_parameter_file(const std::string& text);

} // namespace ompiup::tree
