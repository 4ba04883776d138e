#pragma once

#include "os/environment.hpp"

namespace ompiup::os {

// The certificates to trust. An empty path leaves the choice to libcurl.
struct Authorities {
  fs::path file;
  fs::path directory;
};

// Those that curl's and OpenSSL's variables name, or else the system's. `root` stands for `/`.
Authorities find_authorities(const Environment& environment, const fs::path& root = "/");

} // namespace ompiup::os
