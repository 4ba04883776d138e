#pragma once

#include "base/path.hpp"

#include <string>
#include <string_view>

namespace ompiup::os {

enum class Hash { sha256, sha1 };

// Both give lower-case hexadecimal.
std::string sha256(std::string_view data);
std::string hash_file(const fs::path& file, Hash hash = Hash::sha256);

} // namespace ompiup::os
