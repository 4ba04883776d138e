#include "build/preflight.hpp"

#include "base/error.hpp"
#include "os/files.hpp"
#include "os/host.hpp"
#include "os/process.hpp"
#include "os/scratch.hpp"

namespace ompiup::build {
namespace {

// Returns why a build cannot run in `directory`, or "" if it can.
std::string scratch_obstacle(const fs::path& directory, std::uint64_t bytes) {
  if (const auto bad = unsafe_path_character(os::real_path(directory))) {
    return fmt::format("its path holds {}", *bad);
  }
  if (!os::can_write_in(directory)) {
    return "it is not writable";
  }
  const auto volume = os::volume_of(directory);
  if (!volume.runs_programs) {
    return "it is mounted noexec";
  }
  if (volume.free_bytes < bytes) {
    return fmt::format("it has {} free, and the build needs {}", format_bytes(volume.free_bytes), format_bytes(bytes));
  }
  return "";
}

class Trial {
public:
  Trial(const plan::Build& build, const os::Environment& environment, const fs::path& scratch)
      : m_build(build),
        m_command{.environment = environment, .directory = scratch, .timeout = std::chrono::seconds(120)} {}

  void build_and_run(const plan::Tool& tool, const char* flags, const char* file, const char* program) {
    if (tool.command.empty()) {
      return;
    }
    os::write_file(m_command.directory / file, program);
    const Diagnostic failure{.id = "compiler-broken",
                             .message = fmt::format("`{}` cannot build a working program", tool.command),
                             .hint = "check that compiler and the flags under `compiler` in the profile"};
    require(compile_command(tool, flags, file), failure);
    require({"./trial"}, failure);
  }

  void link_against(const plan::Feature& feature, const recipe::LibrarySearch& search) {
    const auto library = std::ranges::find_if(
        search.libraries, [&](const auto& name) { return os::is_file(feature.libdir / ("lib" + name + ".so")); });
    if (!feature.on || !feature.run_path || library == search.libraries.end()) {
      return;
    }
    // Some libraries leave symbols for their users to supply, so only the file itself is put to the test.
    auto arguments = compile_command(m_build.cc, "CFLAGS", "trial.c");
    append(arguments, {"-Wl,--no-as-needed,--allow-shlib-undefined", "-L" + feature.libdir.string(), "-l" + *library});
    require(arguments, {.id = "configure-missing-library",
                        .message = fmt::format("cannot link against {} in `{}`", feature.title, feature.libdir),
                        .hint = fmt::format(
                            "repair that installation, name another with `--with {0}=DIR`, or build `--without {0}`",
                            feature.name)});
  }

private:
  Strings compile_command(const plan::Tool& tool, const std::string& flags, const char* file) const {
    auto arguments = words(tool.command);
    append(arguments, {file, "-o", "trial"});
    append(arguments, m_build.flags(flags));
    append(arguments, m_build.flags("LDFLAGS"));
    return arguments;
  }

  void require(const Strings& arguments, Diagnostic failure) {
    m_command.arguments = arguments;
    if (const auto outcome = os::capture(m_command, 4000); !outcome.ok()) {
      failure.code = ExitCode::cannot_build;
      failure.details = {fmt::format("`{}` {}", join(arguments, " "), outcome.describe())};
      append(failure.details, lines(outcome.text()));
      throw Error(failure);
    }
  }

  const plan::Build& m_build;
  os::Command m_command;
};

} // namespace

fs::path choose_scratch(const profile::BuildSettings& settings, const os::Environment& environment,
                        std::uint64_t bytes) {
  const auto candidates = settings.directory.empty() ? os::scratch_candidates(environment) : Paths{settings.directory};
  Paths usable;
  Strings obstacles;
  for (const auto& directory : candidates) {
    if (const auto obstacle = scratch_obstacle(directory, bytes); obstacle.empty()) {
      usable.push_back(directory);
    } else {
      obstacles.push_back(fmt::format("{}: {}", directory, obstacle));
    }
  }
  if (usable.empty()) {
    throw Error({.code = ExitCode::cannot_build,
                 .id = "no-scratch",
                 .message = "there is no place to build in",
                 .hint = "name a local directory with --build-dir",
                 .details = obstacles});
  }
  std::ranges::stable_partition(usable, [](const fs::path& directory) { return !os::volume_of(directory).networked; });
  return usable.front();
}

void require_space(const fs::path& directory, std::uint64_t bytes) {
  if (const auto free = os::volume_of(directory).free_bytes; free < bytes) {
    throw Error(ExitCode::cannot_build, "disk-full",
                fmt::format("`{}` has {} free, and the install needs about {}", directory, format_bytes(free),
                            format_bytes(bytes)),
                "free some space there (`ompiup gc` drops old generations), or choose another --root");
  }
}

void require_tools(const Strings& tools, const os::Environment& environment) {
  Strings missing;
  std::ranges::copy_if(tools, std::back_inserter(missing),
                       [&](const auto& tool) { return !environment.find_program(tool); });
  if (!missing.empty()) {
    throw Error(ExitCode::cannot_build, "missing-tool",
                fmt::format("the build needs what is not on PATH: {}", join(missing, ", ")),
                "install that, or load its module");
  }
}

void try_toolchain(const plan::Build& build, const recipe::Recipes& recipes, const os::Environment& environment,
                   const fs::path& scratch) {
  Trial trial(build, environment, scratch);
  trial.build_and_run(build.cc, "CFLAGS", "trial.c", "#include <stdio.h>\nint main(void) { return fflush(stdout); }\n");
  trial.build_and_run(build.cxx, "CXXFLAGS", "trial.cpp", "int main() { return 0; }\n");
  trial.build_and_run(build.fc, "FCFLAGS", "trial.f90", "program trial\nend program\n");
  for (const auto& feature : build.features) {
    if (const auto& search = recipes.feature(feature.name).find) {
      trial.link_against(feature, *search);
    }
  }
}

} // namespace ompiup::build
