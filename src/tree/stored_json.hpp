#pragma once

#include "base/json.hpp"

#include <functional>

namespace ompiup::tree {

// Hands a JSON file that ompiup stored to `read`. Throws a clear Error if the file is damaged, if `read` finds a key
// missing or mistyped, or if its "format" is above `newest_format`.
void read_stored(const fs::path& file, int newest_format, const std::function<void(const Json&)>& read);

// JSON holds only UTF-8, and a file's name may be any bytes. Such a name is stored as a NUL, which no name holds, and
// its bytes in hexadecimal.
std::string to_stored_name(const fs::path& path);
fs::path from_stored_name(const std::string& text);

} // namespace ompiup::tree
