#pragma once

#include "base/path.hpp"
#include "base/version.hpp"

namespace ompiup::tree {

// The head of the structure by which a component introduces itself to the loader.
struct Declaration {
  std::string project; // "opal", "pmix"; empty under MCA 2.0 (Open MPI 1.x), which declares none of these
  Version project_version;
  Version component_version;
};

// "btl/vader" for mca_btl_vader.so, and "plm/tm" for prte_mca_plm_tm.la. Empty for any other kind of name.
std::string component_of(const fs::path& plugin);
std::string component_symbol(const fs::path& plugin);

// These read the file and never load it.

// Null unless the file is sound ELF and defines the component that its name promises.
std::optional<Declaration> read_declaration(const fs::path& plugin);
// Every component that is linked into a library or plug-in, exported or not.
std::vector<Declaration> linked_declarations(const fs::path& file);

} // namespace ompiup::tree
