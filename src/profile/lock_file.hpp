#pragma once

#include "base/path.hpp"
#include "base/text.hpp"
#include "base/version.hpp"

#include <map>
#include <set>

namespace ompiup::profile {

// What a spec stood for when it was locked.
struct Pin {
  std::string resolved; // a spec that does not float
  Version version;
  std::string sha256; // of the archive that was used; a commit needs none

  bool operator==(const Pin&) const = default;
};

using Pins = std::map<std::string, Pin>; // by spec; a library's is like `ucx=build:1.18.1`

// The ompiup.lock of one directory. The profiles there share it, so each pin says which of them use it.
class LockFile {
public:
  static constexpr const char* k_name = "ompiup.lock";

  // Empty if there is no such file.
  static LockFile read(const fs::path& file);

  const Pins& pins() const { return m_pins; }
  void add(const fs::path& profile, const Pins& pins);
  // Makes `pins` all that `profile` uses. A pin that no profile beside it uses any more is dropped.
  void assign(const fs::path& profile, const Pins& pins);
  std::string text() const;

private:
  Strings m_comments; // that people have added
  Pins m_pins;
  std::map<std::string, std::set<std::string>> m_users;
};

} // namespace ompiup::profile
