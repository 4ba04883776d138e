#include "install/assemble.hpp"

#include "modules/generated_files.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/signals.hpp"
#include "os/tree.hpp"
#include "tree/own_files.hpp"

namespace ompiup::install {

void write_module_files(const Context& context, store::Record& record, const fs::path& tree, const fs::path& contents) {
  fs::create_directories(tree / tree::k_metadata);
  for (const auto& [file, text] : modules::module_files(record.plan, contents, context.recipes, context.assets)) {
    os::write_file(tree / file, text);
    record.module_sums[file.string()] = os::sha256(text);
  }
}

void assemble(const Context& context, store::Record& record, const Carried& carried, const fs::path& tree) {
  record.plan.mca = carried.parameters;
  record.settings_seen = carried.seen;
  fs::create_directories(tree / "etc");
  for (const auto& [file, text] : modules::parameter_files(record.plan, context.recipes, context.assets)) {
    fs::remove(tree / file); // it may be a link that leads out of the tree
    os::write_file(tree / file, text);
  }
  for (const auto& [file, original] : carried.files) {
    os::make_parents_like(original, tree / file);
    os::copy_entry(original, tree / file);
    record.carried_files.push_back(file);
  }
  tree::link_own_files(tree, context.recipes.tree);
  write_module_files(context, record, tree, tree);
  tree::Manifest::scan(tree).write(tree);
}

void copy_binaries(const store::Generation& generation, const fs::path& tree) {
  const auto manifest = tree::Manifest::read(generation.path).value_or(tree::Manifest{});
  for (const auto& [file, entry] : manifest.files) {
    os::throw_if_interrupted();
    if (!contains(generation.record.carried_files, file) && os::is_present(generation.path / file)) {
      os::copy_entry(generation.path / file, tree / file);
    }
  }
  for (const auto& directory : {tree::k_logs, tree::k_programs}) {
    if (os::is_dir(generation.path / directory)) {
      os::copy_tree(generation.path / directory, tree / directory);
    }
  }
}

} // namespace ompiup::install
