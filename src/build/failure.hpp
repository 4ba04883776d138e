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

  // The details and the hint. Where configure failed, it also reads the config.log of the very configure that did,
  // which may be a bundled library's, and saves it in `logs`.
  Diagnostic diagnose(const fs::path& source, const fs::path& logs) const;

private:
  std::deque<std::string> m_tail;
  Strings m_errors;
  int m_context_left = 0;
};

} // namespace ompiup::build
