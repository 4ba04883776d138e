#include "base/error.hpp"
#include "diagnose/health.hpp"
#include "os/elf.hpp"
#include "os/files.hpp"
#include "tree/manifest.hpp"

namespace ompiup::diagnose {
namespace {

Strings first_few(Strings items) {
  constexpr std::size_t k_shown = 8;
  if (items.size() > k_shown) {
    items[k_shown] = fmt::format("and {} more", items.size() - k_shown);
    items.resize(k_shown + 1);
  }
  return items;
}

Findings stale_files(const Examination& exam) {
  if (exam.stale.empty()) {
    return {};
  }
  return {{.id = "stale-component",
           .severity = Severity::error,
           .cause = fmt::format("the tree holds {} of another build", counted(exam.stale.size(), "file")),
           .fix = fmt::format("run `ompiup purge {}`", exam.tree.path),
           .evidence = first_few(exam.stale)}};
}

Findings changed_files(const Examination& exam) {
  const auto& tree = exam.tree.path;
  const auto manifest = exam.plan == nullptr ? std::nullopt : tree::Manifest::read(tree);
  if (!manifest) {
    return {};
  }
  auto altered = manifest->missing_or_resized(tree);
  append(altered, manifest->added_or_changed(tree));
  Strings changed;
  for (const auto& file : std::set(altered.begin(), altered.end())) {
    // Edits in etc are a site's right, and are carried over.
    if (manifest->files.contains(file) && !is_within(file, "etc")) {
      changed.push_back(fmt::format("{} {}", file, os::is_present(tree / file) ? "has changed" : "is missing"));
    }
  }
  return changed.empty() ? Findings{}
                         : Findings{{.id = "changed-files",
                                     .severity = Severity::error,
                                     .cause = "files of the install are not as they were installed",
                                     .fix = fmt::format("run `ompiup rebuild {}`", exam.plan->name),
                                     .evidence = first_few(changed)}};
}

// Few of the files need a library that no other does, and ldd takes a moment for each.
Paths telling_files(const Paths& files) {
  std::set<std::string> needs;
  Paths telling;
  for (const auto& file : files) {
    const auto linkage = os::read_linkage(file).value_or(os::Linkage{});
    const auto known = needs.size();
    needs.insert(linkage.needed.begin(), linkage.needed.end());
    append(telling, needs.size() > known ? Paths{file} : Paths{});
  }
  return telling;
}

Strings unresolved_in(const Examination& exam, const Paths& files, const fs::path& libdir) {
  os::Command command{.environment = exam.shell, .timeout = std::chrono::seconds(30)};
  command.environment.prepend_path("LD_LIBRARY_PATH", libdir);
  Strings unresolved;
  for (const auto& file : telling_files(files)) {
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
  libdir = libdir.empty() ? tree.path / tree::library_directory(tree.path) : libdir;
  auto core = os::expand_glob(libdir, "libmpi*.so");
  append(core, {tree.program("mpirun"), tree.program("ompi_info")});
  const auto in_core = unresolved_in(exam, core, libdir);

  // A build that is meant for many hosts has plug-ins that only some can load, and says so.
  const auto shown = exam.info.parameters.find("mca_base_component_show_load_errors");
  const bool expects_that = shown != exam.info.parameters.end() && shown->second.source != "default";
  const auto in_plugins =
      expects_that || !in_core.empty()
          ? Strings{}
          : unresolved_in(exam, os::expand_glob(exam.info.property("path:pkglibdir"), "mca_*.so"), libdir);
  if (in_core.empty() && in_plugins.empty()) {
    return {};
  }
  return {{.id = "missing-library",
           .severity = in_core.empty() ? Severity::warning : Severity::error,
           .cause = in_core.empty() ? "some plug-ins need libraries that are not found, so jobs go without them"
                                    : "Open MPI needs libraries that are not found",
           .fix = exam.plan == nullptr ? "install them, or load their module"
                                       : fmt::format("install them, or run `ompiup rebuild {}`", exam.plan->name),
           .evidence = first_few(in_core.empty() ? in_plugins : in_core)}};
}

} // namespace

Findings examine_files(const Examination& exam) {
  auto findings = stale_files(exam);
  append(findings, unresolved_libraries(exam));
  append(findings, changed_files(exam));
  return findings;
}

} // namespace ompiup::diagnose
