#include "base/quote.hpp"
#include "diagnose/health.hpp"
#include "os/files.hpp"
#include "os/host.hpp"

namespace ompiup::diagnose {
namespace {

Findings mixed_installs(const os::Environment& shell) {
  std::set<fs::path> prefixes;
  Strings evidence;
  for (const char* name : {"mpirun", "mpicc", "mpifort", "ompi_info"}) {
    if (const auto program = shell.find_program(name)) {
      prefixes.insert(os::real_path(*program).parent_path().parent_path());
      evidence.push_back(fmt::format("{} is {}", name, os::real_path(*program)));
    }
  }
  if (prefixes.empty()) {
    return {};
  }
  for (const auto& directory : shell.paths("LD_LIBRARY_PATH")) {
    if (const auto libraries = os::expand_glob(directory, "libmpi.so.*"); !libraries.empty()) {
      const auto library = os::real_path(libraries.front());
      prefixes.insert(is_within(library, *prefixes.begin()) ? *prefixes.begin() : library);
      evidence.push_back(fmt::format("LD_LIBRARY_PATH leads to {}", library));
      break;
    }
  }
  if (prefixes.size() < 2) {
    return {};
  }
  return {{.id = "mixed-installs",
           .severity = Severity::error,
           .cause = "this shell takes its MPI programs and libraries from different installs",
           .fix = "unload all MPI modules and load one, or use `ompiup run NAME -- COMMAND`",
           .evidence = evidence}};
}

bool is_on_path(const Examination& exam) {
  const auto own = os::real_path(exam.tree.path / "bin");
  return std::ranges::any_of(exam.shell.paths("PATH"),
                             [&](const fs::path& each) { return os::real_path(each) == own; });
}

// The shell may be consistent in itself, and still not use the install that was loaded.
Findings hidden_by_another(const Examination& exam) {
  const auto found = exam.shell.find_program("mpirun");
  if (!found || !is_on_path(exam)) {
    return {};
  }
  const auto mpirun = os::real_path(*found);
  if (mpirun == os::real_path(exam.tree.program("mpirun"))) {
    return {};
  }
  return {{.id = "foreign-launcher",
           .cause = "this install is on PATH, but another one's mpirun comes before it",
           .fix = fmt::format("run `export PATH={}:$PATH`", quote_sh((exam.tree.path / "bin").string())),
           .evidence = {fmt::format("mpirun is {}", mpirun)}}};
}

Findings moved_tree(const Examination& exam) {
  const auto& tree = exam.tree;
  const auto built_for = tree.is_relocated() ? tree.prefix : fs::path(exam.info.property("path:prefix"));
  const bool is_in_place =
      built_for.empty() || os::real_path(built_for / "bin/ompi_info") == os::real_path(tree.program("ompi_info"));
  const auto told = exam.shell.get("OPAL_PREFIX");
  const bool is_told = !told.empty() && os::real_path(told) == os::real_path(tree.path);
  // A shelved generation lies elsewhere by design, and `run` and `env` tell it so.
  const bool is_shelved = exam.plan != nullptr && !is_on_path(exam);
  if (is_in_place || is_told || is_shelved) {
    return {};
  }
  std::string settings;
  const tree::Tree moved{.path = tree.path, .prefix = built_for, .version = tree.version};
  for (const auto& [name, value] : tree::relocation_variables(moved, exam.recipes.environment)) {
    settings += fmt::format("{}={} ", name, quote_sh(value));
  }
  return {
      {.id = "moved-install",
       .severity = Severity::error,
       .cause = fmt::format("the tree was built for `{}`, and looks for its libraries and plug-ins there", built_for),
       .fix = fmt::format("move it back, or run `export {}LD_LIBRARY_PATH={}${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}`",
                          settings, quote_sh((tree.path / tree::library_directory(tree.path)).string()))}};
}

Findings leaked_variables(const Examination& exam) {
  Strings leaked;
  Strings evidence;
  for (const auto& name : exam.recipes.environment.misleading) {
    const auto value = exam.shell.get(name);
    if (!value.empty() && !is_within(os::real_path(value), os::real_path(exam.tree.path))) {
      leaked.push_back(name);
      evidence.push_back(fmt::format("{}={}", name, value));
    }
  }
  if (leaked.empty()) {
    return {};
  }
  return {{.id = "leaked-prefix",
           .severity = Severity::error,
           .cause = "this shell points Open MPI at the files of another install",
           .fix = fmt::format("run `unset {}`", join(leaked, " ")),
           .evidence = evidence}};
}

Findings temporary_directory(const os::Environment& shell) {
  // A socket's path holds 107 bytes, and the session's directories and the socket's name take up to half of that.
  constexpr std::size_t k_longest = 55;
  const fs::path directory = shell.get("TMPDIR").empty() ? "/tmp" : shell.get("TMPDIR");
  std::string fault;
  if (!os::is_dir(directory) || !os::can_write_in(directory)) {
    fault = "is not a directory that you can write";
  } else if (os::volume_of(directory).networked) {
    fault = "is on a network file system";
  } else if (directory.size() > k_longest) {
    fault = "is so long a path that the launcher's socket may not fit below it";
  }
  if (fault.empty()) {
    return {};
  }
  return {{.id = "tmpdir",
           .cause = fmt::format("the temporary directory `{}` {}", directory, fault),
           .fix = "set TMPDIR to a short, local directory"}};
}

} // namespace

Findings examine_shell(const Examination& exam) {
  auto findings = leaked_variables(exam);
  append(findings, moved_tree(exam));
  const auto mixed = mixed_installs(exam.shell);
  append(findings, mixed.empty() ? hidden_by_another(exam) : mixed);
  append(findings, temporary_directory(exam.shell));
  return findings;
}

} // namespace ompiup::diagnose
