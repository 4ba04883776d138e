#pragma once

#include "install/carry.hpp"

namespace ompiup::install {

// Writes the module files of the record's plan into `tree`, and notes their sums. `contents` holds the binaries.
void write_module_files(const Context& context, store::Record& record, const fs::path& tree, const fs::path& contents);

// Turns what `make install` staged into a whole generation: parameter files, carried files, module files, manifest.
void assemble(const Context& context, store::Record& record, const Carried& carried, const fs::path& tree);

// Copies what the build of a generation installed, so that settings can change without compiling.
void copy_binaries(const store::Generation& generation, const fs::path& tree);

} // namespace ompiup::install
