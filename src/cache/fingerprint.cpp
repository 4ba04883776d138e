#include "cache/fingerprint.hpp"

#include "cache/inputs.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/host.hpp"
#include "os/parallel.hpp"
#include "os/process.hpp"
#include "os/signals.hpp"

#include <boost/filesystem/exception.hpp>

namespace ompiup::cache {
namespace {

std::string content_fact(const fs::path& file) {
  os::throw_if_interrupted();
  return fmt::format("{} {}\n", file, os::is_file(file) && access(file.c_str(), R_OK) == 0 ? os::hash_file(file) : "-");
}

class Fingerprinter {
public:
  Fingerprinter(const plan::Build& build, const fs::path& prefix, const os::Environment& environment)
      : m_build(build), m_prefix(prefix), m_environment(environment) {}

  std::optional<Fingerprint> compute(const recipe::SpeedRecipe& recipe) {
    for (const auto& [name, value] : m_environment.variables()) {
      if (matches_any_glob(name, recipe.build_variables)) {
        m_facts += fmt::format("{}={}\n", name, value);
      }
    }
    if (!add_c_compiler()) {
      return std::nullopt;
    }
    add_programs(m_build.cc, {"cc1", "as", "ld"});
    add_programs(m_build.cxx, {"cc1plus"});
    add_programs(m_build.fc, {"f951"});
    add_features();
    add_arguments();
    add_directories();
    const auto without_drivers = os::sha256(m_facts);
    add_drivers();
    return Fingerprint{.digest = os::sha256(m_facts), .without_drivers = without_drivers};
  }

private:
  os::Outcome ask(const plan::Tool& tool, const Strings& question) const {
    os::Command command{
        .arguments = words(tool.command), .environment = m_environment, .timeout = std::chrono::seconds(60)};
    append(command.arguments, question);
    return os::capture(command);
  }

  void add_content(const fs::path& file) { m_facts += content_fact(file); }

  bool add_c_compiler() {
    static const Pattern k_search_list(R"((?s)#include "\.\.\." search starts here:(.*)End of search list)");
    static const Pattern k_libraries(R"(^libraries: =?(.*))");
    auto question = m_build.flags("CFLAGS");
    append(question, m_build.flags("CPPFLAGS"));
    append(question, {"-E", "-dM", "-v", "-x", "c", "/dev/null"});
    const auto answer = ask(m_build.cc, question);
    m_facts += answer.out;
    for (const auto& word : words(k_search_list.capture(answer.err))) {
      if (word.starts_with('/')) {
        m_header_directories.emplace_back(word);
      }
    }
    for (const auto& directory : split(k_libraries.capture(ask(m_build.cc, {"-print-search-dirs"}).out), ":")) {
      m_library_directories.emplace_back(directory);
    }
    return answer.ok() && !m_header_directories.empty() && !m_library_directories.empty();
  }

  void add_programs(const plan::Tool& tool, const Strings& helpers) {
    if (tool.command.empty()) {
      return;
    }
    add_content(words(tool.command).front());
    for (const auto& helper : helpers) {
      if (const auto program = m_environment.find_program(trim(ask(tool, {"-print-prog-name=" + helper}).out))) {
        add_content(*program);
      }
    }
  }

  void add_features() {
    for (const auto& feature : m_build.features) {
      if (feature.on && !feature.prefix.empty()) {
        m_header_directories.push_back(feature.prefix / "include");
        if (!feature.libdir.empty()) {
          m_library_directories.push_back(feature.libdir);
        }
      }
    }
    for (const char* variable : {"LD_LIBRARY_PATH", "PKG_CONFIG_PATH"}) {
      append(m_library_directories, m_environment.paths(variable));
    }
  }

  // The object cache goes by the fingerprint, and not by the build's key, so the input files are needed here too.
  void add_drivers() {
    for (const auto* compiler : {&m_build.cc, &m_build.cxx, &m_build.fc}) {
      if (!compiler->command.empty()) {
        m_facts += driver_commands(*compiler, m_environment) + "\n";
      }
    }
    for (const auto& input : m_build.inputs) {
      m_facts += fmt::format("{} {}\n", input.path, input.sha256);
    }
  }

  // The user's own arguments may name further files and directories, or this very processor.
  void add_arguments() {
    static const Pattern k_path(R"((?:[= ,]|-[IL])(/[^ ,:]+))");
    static const Pattern k_processor(R"(^((?:model name|flags|Features|CPU part|cpu)\s*:.*))");
    Strings given;
    for (const auto& argument : m_build.configure) {
      if (argument.from_user) {
        given.push_back(argument.arg);
      }
    }
    for (const auto& [name, value] : m_build.environment) {
      if (name.ends_with("FLAGS") || name == "LIBS" || name == "CONFIG_SITE") {
        given.push_back("=" + value);
      }
    }
    auto all_flags = join(m_build.configure_arguments(), " ") + join(given, " ");
    for (const auto& argument : given) {
      for (const fs::path path : k_path.capture_all(without_outputs(argument))) {
        if (!os::is_dir(path)) {
          for (const auto& file : with_companions(path)) {
            add_content(file);
          }
          all_flags += os::is_file(path) ? os::try_read(path, 65536).value_or("") : "";
        } else if (!is_within(path, m_prefix)) {
          m_header_directories.push_back(os::is_dir(path / "include") ? path / "include" : path);
          append(m_library_directories, {path, path / "lib", path / "lib64"});
        }
      }
    }
    // NVIDIA's compilers aim at the host unless told otherwise.
    if (m_build.cc.family == "nvidia" || Pattern("(?i)native|-x ?host").found_in(all_flags)) {
      const auto described = k_processor.capture_all(os::try_read("/proc/cpuinfo").value_or(""));
      m_facts += fmt::format("{}\n", fmt::join(std::set(described.begin(), described.end()), "\n"));
    }
  }

  void find_headers(const fs::path& directory) {
    const auto real = os::real_path(directory);
    if (!os::is_dir(real) || std::ranges::any_of(m_seen, [&](const fs::path& seen) { return is_within(real, seen); })) {
      return;
    }
    m_seen.push_back(real);
    os::walk(real, [&](const fs::path& relative, const struct stat& status) {
      if (S_ISLNK(status.st_mode) && os::is_dir(real / relative)) {
        find_headers(real / relative);
      } else if (!S_ISDIR(status.st_mode)) {
        m_headers.push_back(real / relative);
      }
    });
  }

  // Libraries run to gigabytes, so they go by size and time, which packages keep from host to host.
  void add_libraries(const fs::path& directory) {
    for (const auto& file : os::list_directory(directory)) {
      if (const auto status = os::link_status(os::real_path(file)); status && S_ISREG(status->st_mode)) {
        m_facts += fmt::format("{} {} {}.{}\n", file, status->st_size, status->st_mtim.tv_sec, status->st_mtim.tv_nsec);
      }
    }
  }

  void add_directories() {
    for (const auto& directory : m_header_directories) {
      find_headers(directory);
    }
    // A host has tens of thousands of them.
    Strings facts(m_headers.size());
    os::for_each_index(facts.size(), os::available_resources().processors,
                       [&](std::size_t i) { facts[i] = content_fact(m_headers[i]); });
    m_facts += join(facts, "");
    std::set<fs::path> libraries;
    for (const auto& directory : m_library_directories) {
      libraries.insert({os::real_path(directory), os::real_path(directory / "pkgconfig")});
    }
    for (const auto& directory : libraries) {
      add_libraries(directory);
    }
  }

  const plan::Build& m_build;
  const fs::path& m_prefix;
  const os::Environment& m_environment;
  std::string m_facts;
  Paths m_header_directories;
  Paths m_library_directories;
  Paths m_seen;
  Paths m_headers;
};

} // namespace

std::optional<Fingerprint> fingerprint(const plan::Build& build, const fs::path& prefix,
                                       const os::Environment& environment, const recipe::SpeedRecipe& recipe) {
  try {
    return Fingerprinter(build, prefix, environment).compute(recipe);
  } catch (const fs::filesystem_error&) {
    return std::nullopt; // what cannot be read cannot be vouched for
  }
}

} // namespace ompiup::cache
