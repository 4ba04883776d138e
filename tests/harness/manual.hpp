#pragma once

#include "base/pattern.hpp"
#include "harness/sandbox.hpp"

namespace ompiup::test {

inline Paths manual_pages() {
  auto pages = os::expand_glob(source_directory(), "docs/*.md");
  append(pages, os::expand_glob(source_directory(), "*.md"));
  return pages;
}

inline Strings code_blocks(const fs::path& page, const std::string& language) {
  return Pattern(fmt::format("(?s)^```{}\n(.*?)^```$", language)).capture_all(os::read_file(page));
}

} // namespace ompiup::test
