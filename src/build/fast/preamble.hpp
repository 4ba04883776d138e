#pragma once

#include "build/fast/compilation.hpp"

namespace ompiup::build {

// Compiles that can share one precompiled header.
struct Batch {
  std::string preamble; // the includes with which every one of the sources starts
  std::vector<const Compilation*> compilations;
};

// The includes at the very start of a C source, each with the `#ifdef HAVE_...` around it, if any.
Strings leading_includes(const std::string& source);

// The batches whose header saves more time than it takes. A preamble is never more than a source itself starts with,
// so the compiler sees the same declarations in the same order.
std::vector<Batch> choose_batches(const std::vector<const Compilation*>& compilations);

} // namespace ompiup::build
