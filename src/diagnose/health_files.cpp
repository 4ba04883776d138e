#include "base/error.hpp"
#include "diagnose/health.hpp"
#include "os/elf.hpp"
#include "os/files.hpp"
#include "tree/manifest.hpp"

namespace ompiup::diagnose {
namespace {

constexpr std::size_t k_shown_files = 8;

Findings stale_files(const Examination& exam) {
  if (exam.stale.empty()) {
    return {};
  }
  return {{.id = "stale-component",
           .severity = Severity::error,
           .cause = fmt::format("the tree holds {} of another build", counted(exam.stale.size(), "file")),
           .fix = fmt::format("run `ompiup purge {}`", exam.tree.path),
           .evidence = first_few(exam.stale, k_shown_files)}};
}

Findings changed_files(const Examination& exam) {
  const auto& tree = exam.tree.path;
  if (exam.plan == nullptr) {
    return {};
  }
  const auto manifest = tree::Manifest::read(tree);
  if (!manifest) {
    return {};
  }
  auto altered = manifest->missing_or_resized(tree);
  append(altered, manifest->added_or_changed(tree));
  Strings changed;
  for (const auto& file : std::set(altered.begin(), altered.end())) {
    // A site may edit the files in etc, and a rebuild keeps those edits.
    if (manifest->files.contains(file) && !is_within(file, "etc")) {
      changed.push_back(fmt::format("{} {}", file, os::is_present(tree / file) ? "has changed" : "is missing"));
    }
  }
  if (changed.empty()) {
    return {};
  }
  return {{.id = "changed-files",
           .severity = Severity::error,
           .cause = "files of the install are not as they were installed",
           .fix = exam.way_to_rebuild(),
           .evidence = first_few(changed, k_shown_files)}};
}

// ldd takes a moment for each file, so it is run only on those that need a library that no earlier file needs.
Paths files_with_new_needs(const Paths& files) {
  std::set<std::string> needs;
  Paths chosen;
  for (const auto& file : files) {
    const auto linkage = os::read_linkage(file).value_or(os::Linkage{});
    const auto known = needs.size();
    needs.insert(linkage.needed.begin(), linkage.needed.end());
    if (needs.size() > known) {
      chosen.push_back(file);
    }
  }
  return chosen;
}

Strings unresolved_in(const Examination& exam, const Paths& files, const fs::path& libdir) {
  os::Command command{.environment = exam.shell, .timeout = std::chrono::seconds(30)};
  command.environment.prepend_path("LD_LIBRARY_PATH", libdir);
  Strings unresolved;
  for (const auto& file : files_with_new_needs(files)) {
    command.arguments = {"ldd", file.string()};
    for (const auto& name : Pattern(R"((\S+) => not found)").capture_all(os::capture(command).out)) {
      append_unique(unresolved, fmt::format("{} needs {}", file.filename(), name));
    }
  }
  return unresolved;
}

Findings unresolved_libraries(const Examination& exam) {
  const auto& tree = exam.tree;
  fs::path libdir = exam.info.property("path:libdir");
  if (libdir.empty()) {
    libdir = tree.path / tree::library_directory(tree.path);
  }
  auto core = os::expand_glob(libdir, "libmpi*.so");
  append(core, {tree.program("mpirun"), tree.program("ompi_info")});
  const auto fix =
      exam.plan == nullptr ? "install them, or load their module" : "install them, or " + exam.way_to_rebuild();
  if (const auto in_core = unresolved_in(exam, core, libdir); !in_core.empty()) {
    return {{.id = "missing-library",
             .severity = Severity::error,
             .cause = "Open MPI needs libraries that are not found",
             .fix = fix,
             .evidence = first_few(in_core, k_shown_files)}};
  }

  // A build that is meant for many hosts has plug-ins that only some hosts can load. Setting this parameter shows
  // that the site expects that.
  const auto shown = exam.info.parameters.find("mca_base_component_show_load_errors");
  if (shown != exam.info.parameters.end() && shown->second.source != "default") {
    return {};
  }
  const fs::path told = exam.info.property("path:pkglibdir");
  const auto plugins = os::expand_glob(told.empty() ? libdir / "openmpi" : told, "mca_*.so");
  const auto in_plugins = unresolved_in(exam, plugins, libdir);
  if (in_plugins.empty()) {
    return {};
  }
  return {{.id = "missing-library",
           .severity = Severity::warning,
           .cause = "some plug-ins need libraries that are not found, so jobs go without them",
           .fix = fix,
           .evidence = first_few(in_plugins, k_shown_files)}};
}

} // namespace

Findings examine_files(const Examination& exam) {
  auto findings = stale_files(exam);
  append(findings, unresolved_libraries(exam));
  append(findings, changed_files(exam));
  return findings;
}

} // namespace ompiup::diagnose
