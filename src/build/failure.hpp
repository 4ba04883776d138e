#pragma once

#include "base/error.hpp"
#include "base/path.hpp"
#include "base/text.hpp"

#include <deque>

namespace ompiup::build {

// Watches a step's output, in constant memory, for the lines that would explain its failure.
class FailureReader {
public:
  void read(std::string_view line);

  // Returns a diagnostic with the details and the hint filled in. If configure failed, this also reads the config.log
  // of the script that failed, which may be a bundled library's, and saves a copy in `logs`.
  Diagnostic diagnose(const fs::path& source, const fs::path& logs) const;

private:
  std::deque<std::string> m_tail;
  Strings m_errors;
  int m_context_left = 0;
};

} // namespace ompiup::build
