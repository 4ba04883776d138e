#include "manage/export.hpp"

#include "build/preflight.hpp"
#include "install/assemble.hpp"
#include "manage/snapshot.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/host.hpp"
#include "os/scratch.hpp"
#include "store/shared_root.hpp"
#include "transfer/tree_archive.hpp"
#include "tree/own_files.hpp"
#include "tree/tree_info.hpp"

namespace ompiup::manage {
namespace {

// Written beside its place, under its own name, since that chooses the compression.
class OutputDraft {
public:
  OutputDraft(const fs::path& output, const std::string& usual_name)
      : m_file(os::real_path(os::is_dir(output) ? output / usual_name : output)),
        m_directory(writable_parent(m_file), ".ompiup-export-") {}

  fs::path path() const { return m_directory.path() / m_file.filename(); }

  ExportedFile commit() const {
    fs::rename(path(), m_file);
    return {.path = m_file, .sha256 = os::hash_file(m_file)};
  }

private:
  static fs::path writable_parent(const fs::path& file) {
    if (os::is_present(file) && !os::is_file(file)) {
      throw Error(ExitCode::usage, "usage", fmt::format("`{}` is not a plain file", file), "name a file with -o");
    }
    store::require_writable(file.parent_path(), "-o");
    fs::create_directories(file.parent_path());
    return file.parent_path();
  }

  fs::path m_file;
  os::TemporaryDirectory m_directory;
};

fs::path scratch_parent_for(const install::Context& context, const store::Generation& generation) {
  constexpr std::uint64_t k_copies = 3; // with its libraries, and packed
  return build::choose_scratch(context.profile.build, context.environment, k_copies * os::tree_size(generation.path));
}

// The checks of an import run on a staged tree, which is told its place. Only here can a tree show that it finds its
// place untold. It spoils the snapshot.
void require_relocatable(const install::Context& context, const Snapshot& snapshot) {
  transfer::place(snapshot.tree, snapshot.places, snapshot.tree);
  const auto info = tree::query_tree(snapshot.tree, snapshot.environment,
                                     std::chrono::seconds(context.profile.checks.timeout_seconds));
  if (const auto prefix = info.property("path:prefix"); !prefix.empty() && prefix != snapshot.tree) {
    throw Error(ExitCode::cannot_build, "cannot-relocate",
                fmt::format("a moved copy of `{}` still takes `{}` for its prefix", snapshot.record.plan.name, prefix),
                "build it with shared libraries, and without link-time optimisation");
  }
}

std::string description_of(const plan::Plan& plan) {
  Strings features;
  for (const auto& feature : plan.build.features) {
    if (feature.on) {
      features.push_back(trim(feature.title + " " + feature.version));
    }
  }
  return fmt::format("Built by ompiup with {} {}{}{}.", plan.build.cc.family, plan.build.cc.version.text(),
                     features.empty() ? "" : ", and with ", join(features, ", "));
}

// Gives the tree what an install would: its parameter files, module files, manifest and record.
store::Record finish_packaged_tree(const install::Context& context, const fs::path& tree, const std::string& package) {
  auto record = store::Record::read(tree);
  record.package = package;
  record.plan.modules.lua = record.plan.modules.tcl = true;
  install::assemble(context, record, {.parameters = record.plan.mca}, tree);
  record.write(tree);
  return record;
}

void add_module_files(transfer::Package& package, const std::string& module,
                      const recipe::ModuleDirectories& directories) {
  package.module_files = {fs::path(directories.lua) / (module + ".lua"), fs::path(directories.tcl) / module};
  const auto tree = package.in_contents(package.prefix);
  os::copy_entry(tree / tree::k_lua_module, package.in_contents(package.module_files.front()));
  os::copy_entry(tree / tree::k_tcl_module, package.in_contents(package.module_files.back()));
}

void require_own_directory(const fs::path& prefix) {
  const Paths shared{"/", "/usr", "/usr/local", "/opt", "/usr/lib", "/usr/lib64"};
  if (const auto bad = unsafe_path_character(prefix); bad || contains(shared, prefix)) {
    throw Error(ExitCode::usage, "bad-prefix",
                fmt::format("the prefix `{}` {}", prefix, bad ? "holds " + *bad : "is shared with other software"),
                "give the package a plainly named directory of its own, such as /opt/openmpi/NAME");
  }
}

} // namespace

ExportedFile export_archive(const install::Context& context, const store::Generation& generation,
                            const fs::path& output) {
  const auto& plan = generation.record.plan;
  const OutputDraft draft(output, fmt::format("ompiup-{}-{}.tar.zst", plan.name, os::machine_name()));
  const os::Scratch scratch(scratch_parent_for(context, generation));
  const auto contents = scratch.path() / "archive";
  const auto snapshot = take_snapshot(context, generation, contents / transfer::k_archived_tree);
  context.report(transfer::unplace(snapshot.tree, snapshot.places, context.environment));
  transfer::pack_tree(contents,
                      {.name = plan.name,
                       .version = plan.version,
                       .machine = os::machine_name(),
                       .processor_features = snapshot.record.processor_features,
                       .places = snapshot.places},
                      draft.path());
  require_relocatable(context, snapshot);
  return draft.commit();
}

ExportedFile export_package(const install::Context& context, const store::Generation& generation,
                            const PackageOptions& options, const fs::path& output) {
  const auto& plan = generation.record.plan;
  transfer::Package package{.kind = options.kind,
                            .name = transfer::package_name(plan.name),
                            .version = plan.version,
                            .release = generation.number(),
                            .description = description_of(plan),
                            .prefix = options.prefix.empty() ? plan.prefix : normal_path(options.prefix)};
  require_own_directory(package.prefix);
  transfer::require_packaging_tools(options.kind, context.environment);
  const OutputDraft draft(output, transfer::package_file_name(package, context.environment));
  const os::Scratch scratch(scratch_parent_for(context, generation));
  package.contents = scratch.path() / "contents";
  const auto snapshot = take_snapshot(context, generation, package.in_contents(package.prefix));
  if (package.prefix != plan.prefix || snapshot.places.size() > 1) {
    context.report(transfer::unplace(snapshot.tree, snapshot.places, context.environment));
    transfer::place(snapshot.tree, snapshot.places, package.prefix);
  }
  const auto record = finish_packaged_tree(context, snapshot.tree, package.name);
  auto directories = context.recipes.exports.module_directories;
  auto& module_directories = directories[std::string(name_of(options.kind))];
  if (!options.module_directory.empty()) {
    module_directories.lua = module_directories.tcl = normal_path(options.module_directory).string();
  }
  add_module_files(package, record.plan.modules.name, module_directories);
  store::SharedModes(scratch.path()).apply_to_tree(package.contents, {});
  context.report(transfer::write_package(package, context.recipes, context.assets, context.environment, draft.path()));
  return draft.commit();
}

} // namespace ompiup::manage
