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
  append(findings, mixed_installs(exam.shell));
  append(findings, temporary_directory(exam.shell));
  return findings;
}

} // namespace ompiup::diagnose
