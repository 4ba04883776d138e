#pragma once

#include "base/path.hpp"
#include "base/text.hpp"

namespace ompiup::verify {

// The hosts of a host file, each once, in the file's order. Throws with the file and line of a faulty one.
Strings read_host_file(const fs::path& file);

} // namespace ompiup::verify
