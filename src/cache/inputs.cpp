#include "cache/inputs.hpp"

#include "base/pattern.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/process.hpp"

#include <unistd.h>

#include <set>

namespace ompiup::cache {
namespace {

constexpr std::size_t k_max_scanned_bytes = std::size_t{1} << 20;

bool is_script(const fs::path& program) { return os::try_read(program, 2) == "#!"; }

class InputFinder {
public:
  explicit InputFinder(fs::path prefix) : m_prefix(std::move(prefix)) {}

  void add_flags(const std::string& flags) {
    static const Pattern k_path(R"((?:^|[\s=,:'"]|-[A-Za-z]+)(/[^\s,:'"]+))");
    static const Pattern k_flags_file(R"((?:^|[\s=,'"])@(/[^\s,'"]+))");
    for (const auto& path : k_flags_file.capture_all(flags)) {
      if (add_file(path)) {
        add_flags(os::try_read(path, k_max_scanned_bytes).value_or(""));
      }
    }
    for (const auto& path : k_path.capture_all(without_outputs(flags))) {
      add_file(path);
    }
  }

  void add_argument(const std::string& argument) {
    static const Pattern k_compiler(R"((?:CC|CXX|FC|F77)=(.*))");
    static const Pattern k_platform(R"(--with-platform=(/.*))");
    if (const auto compiler = k_compiler.parse(argument)) {
      add_compiler(compiler->front());
    } else if (const auto platform = k_platform.parse(argument)) {
      for (const auto& file : with_companions(platform->front())) {
        add_file(file);
      }
    } else {
      add_flags(argument);
    }
  }

  // Other variables may name a log or a licence, which change without changing the build.
  void add_variables(const os::Environment::Variables& variables, const recipe::SpeedRecipe& recipe) {
    for (const auto& [name, value] : variables) {
      if (matches_any_glob(name, {"*FLAGS", "LIBS", "CONFIG_SITE"}) || matches_any_glob(name, recipe.build_variables)) {
        add_flags(value);
      }
    }
  }

  std::vector<plan::InputFile> digests() const {
    std::vector<plan::InputFile> inputs;
    inputs.reserve(m_files.size());
    for (const auto& file : m_files) {
      inputs.push_back({.path = file, .sha256 = os::hash_file(file)});
    }
    return inputs;
  }

private:
  // A compiler that is a program of its own is known by its version, so that an update of its package builds nothing.
  void add_compiler(const std::string& command) {
    for (const auto& word : words(command)) {
      if (!os::is_program(word) || is_script(word)) {
        add_flags(word);
      }
    }
  }

  // False if it is no file to add, or was added before.
  bool add_file(const fs::path& file) {
    static const Pattern k_sourced(R"((?:^|[\s;&|({])(?:\.|source)[ \t]+([^\n;&|#]+))");
    static const Pattern k_first_path(R"(^["']?(/[^\s"']+))");
    static const Pattern k_last_name(R"(([\w.+-]+)["'\s]*$)");
    const bool is_input = os::is_file(file) && access(file.c_str(), R_OK) == 0 && !is_within(file, m_prefix);
    if (!is_input || !m_files.insert(file).second) {
      return false;
    }
    for (const auto& sourced : k_sourced.capture_all(os::try_read(file, k_max_scanned_bytes).value_or(""))) {
      // A path that the shell has to work out, as with `dirname`, most likely leads to a file beside this one.
      const auto path = k_first_path.capture(sourced);
      add_file(path.empty() ? file.parent_path() / k_last_name.capture(sourced) : path);
    }
    return true;
  }

  fs::path m_prefix;
  std::set<fs::path> m_files;
};

} // namespace

std::string without_outputs(const std::string& flags) {
  static const Pattern k_output(
      R"((?:-Map|-MF|-dependency-file|-out-implib|-aux-info|-f(?:dump|opt-info|profile-gen)[\w-]*)[\s=,]+/[^\s,]+)");
  return k_output.replace(flags, "");
}

Paths with_companions(const fs::path& file) {
  Paths files{file};
  const auto name = file.filename().string();
  for (const auto& pattern : Strings{name + ".*", name + ".*/*", "*params.conf"}) {
    append(files, os::expand_glob(file.parent_path(), pattern));
  }
  return files;
}

std::vector<plan::InputFile> input_files_of(const os::Environment::Variables& variables,
                                            const recipe::SpeedRecipe& recipe) {
  InputFinder finder({});
  finder.add_variables(variables, recipe);
  return finder.digests();
}

std::string driver_commands(const plan::Tool& compiler, os::Environment environment) {
  // These differ between a login shell and cron. The host's fingerprint covers them.
  for (const char* name : {"LIBRARY_PATH", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
    environment.unset(name);
  }
  os::Command command{.arguments = words(compiler.command),
                      .environment = environment,
                      .directory = "/",
                      .timeout = std::chrono::seconds(60)};
  append(command.arguments, {"-###", "-x", "c", "/dev/null", "-o", "/dev/null"});
  // The names of temporary files are the words that differ between two runs.
  auto answer = words(os::capture(command).text());
  const auto second = words(os::capture(command).text());
  std::erase_if(answer, [&](const std::string& word) { return !contains(second, word); });
  return join(answer, " ");
}

void read_inputs(plan::Build& build, const fs::path& prefix, const os::Environment& environment,
                 const recipe::SpeedRecipe& recipe) {
  InputFinder finder(prefix);
  for (const auto& argument : build.configure) {
    finder.add_argument(argument.arg);
  }
  finder.add_variables(build.environment, recipe);
  std::string commands;
  for (const auto* compiler : {&build.cc, &build.cxx, &build.fc}) {
    if (std::ranges::any_of(words(compiler->command), [](const std::string& word) { return is_script(word); })) {
      commands += driver_commands(*compiler, environment) + "\n";
    }
  }
  // The other paths in those commands are the compiler's own parts.
  static const Pattern k_named(R"((?:[\s"'](?:-include|-imacros|-T|--version-script)|-specs)[\s"'=]+(/[^\s"']+))");
  finder.add_flags(join(k_named.capture_all(commands), " "));
  build.inputs = finder.digests();
  build.wrappers_sha256 = commands.empty() ? "" : os::sha256(commands);
}

} // namespace ompiup::cache
