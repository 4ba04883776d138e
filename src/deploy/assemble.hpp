#pragma once

#include "deploy/carry.hpp"

namespace ompiup::deploy {

// Writes the module files of the record's plan into `tree`, and notes their sums. `contents` holds the binaries.
void write_module_files(const Context& context, store::Record& record, const fs::path& tree, const fs::path& contents);

// Turns what `make install` staged into a whole generation: parameter files, carried files, module files, manifest.
void assemble(const Context& context, store::Record& record, const Carried& carried, const fs::path& tree);

// Copies what the build of `twin` installed, so that settings can change without compiling.
void copy_binaries(const store::Generation& twin, const fs::path& tree);
// Whether all that its build installed is still there, unchanged. `thorough` compares content rather than size.
bool is_intact(const store::Generation& generation, bool thorough);

} // namespace ompiup::deploy
