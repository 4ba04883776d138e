#include "os/elf.hpp"
#include "site/probes.hpp"

namespace ompiup::site {
namespace {

class LibraryFinder {
public:
  LibraryFinder(const Probe& probe, const recipe::FeatureRecipe& feature, const recipe::LibrarySearch& search)
      : m_machine(probe.machine), m_feature(feature), m_search(search),
        m_request(probe.profile.request_for(feature.name)) {}

  Site find() {
    Paths seen;
    for (const auto& prefix : candidate_prefixes()) {
      const auto resolved = m_machine.resolve(prefix);
      if (!contains(seen, resolved) && m_machine.exists(prefix)) {
        seen.push_back(resolved);
        examine(prefix == "/" ? "/usr" : prefix);
      }
    }
    if (!m_detected.copies.empty()) {
      const auto& best = m_detected.copies.front();
      m_detected.found = true;
      m_detected.has_build_files = true;
      m_detected.prefix = best.prefix;
      m_detected.version = best.version ? best.version->text() : "";
    }
    return {.features = {{m_feature.name, m_detected}}, .findings = m_findings};
  }

private:
  static fs::path prefix_of_libdir(const fs::path& libdir) {
    const auto parent = libdir.parent_path();
    return libdir.filename().string().starts_with("lib") ? parent : parent.parent_path();
  }

  void add_from_pkg_config(Paths& prefixes, const Paths& directories) const {
    static const Pattern k_prefix(R"(^prefix=(/\S*))");
    if (m_search.pkg_config.empty()) {
      return;
    }
    for (const auto& directory : directories) {
      if (const auto text = m_machine.read(directory / (m_search.pkg_config + ".pc"))) {
        // A relocated tree's file may still name the place where it was built.
        prefixes.push_back(prefix_of_libdir(directory.parent_path()));
        if (const auto named = k_prefix.capture(*text); !named.empty()) {
          prefixes.push_back(normal_path(named));
        }
      }
    }
  }

  void add_from_slurm(Paths& prefixes) const {
    for (const auto& plugin : slurm_plugin_files(m_machine)) {
      auto linkage = os::read_linkage(m_machine.on_host(plugin)).value_or(os::Linkage{});
      append(linkage.runpath, linkage.rpath);
      for (const auto& libdir : linkage.runpath) {
        prefixes.push_back(prefix_of_libdir(normal_path(libdir, "/")));
      }
    }
  }

  Paths candidate_prefixes() const {
    if (!m_request.prefix.empty()) {
      return {m_request.prefix};
    }
    const auto& environment = m_machine.environment();
    Paths prefixes;
    for (const auto& variable : m_search.variables) {
      append(prefixes, environment.paths(variable));
    }
    for (const auto& libdir : environment.paths(m_search.libdir_variable)) {
      prefixes.push_back(libdir.parent_path().parent_path());
    }
    if (m_feature.match_slurm) {
      add_from_slurm(prefixes);
    }
    for (const auto& pattern : m_search.vendor_prefixes) {
      append(prefixes, m_machine.glob(pattern));
    }
    const auto program = m_search.tool.empty() ? m_search.beside : m_search.tool.front();
    if (!program.empty()) {
      if (const auto found = m_machine.find_program(program)) {
        prefixes.push_back(m_machine.resolve(*found).parent_path().parent_path());
      }
    }
    add_from_pkg_config(prefixes, environment.paths("PKG_CONFIG_PATH"));
    append(prefixes, {"/usr", "/usr/local"});
    add_from_pkg_config(prefixes, below("/usr", {"lib64/pkgconfig", "lib/*/pkgconfig", "lib/pkgconfig"}));
    for (const auto& pattern : m_search.prefixes) {
      append(prefixes, m_machine.glob(pattern));
    }
    // A copy that came with another MPI, as HPC-X's do, or with someone's conda environment, would vanish with it.
    std::ranges::stable_partition(prefixes, [&](const fs::path& prefix) {
      return !m_machine.exists(prefix.parent_path() / "ompi") && !has_text(prefix.string(), "hpcx") &&
             !m_machine.exists(prefix / "conda-meta") && (prefix == "/usr" || !m_machine.exists(prefix / "bin/mpirun"));
    });
    return prefixes;
  }

  Paths below(const fs::path& prefix, const Strings& patterns) const {
    Paths directories;
    for (const auto& pattern : patterns) {
      append(directories, m_machine.glob((prefix / pattern).string()));
    }
    return directories;
  }

  Paths libdirs_of(const fs::path& prefix) const {
    if (!m_request.libdir.empty()) {
      return {m_request.libdir};
    }
    auto directories = m_machine.environment().paths(m_search.libdir_variable);
    append(directories, below(prefix, m_search.library_directories));
    append(directories, below(prefix, {"lib64", "lib/*64*-linux-gnu", "lib"}));
    return directories;
  }

  fs::path first_existing(const Paths& directories, const Strings& names) const {
    for (const auto& directory : directories) {
      for (const auto& name : names) {
        if (m_machine.exists(directory / name)) {
          return directory / name;
        }
      }
    }
    return {};
  }

  fs::path find_library(const Paths& libdirs, const Strings& suffixes) const {
    Strings names;
    for (const auto& library : m_search.libraries) {
      for (const auto& suffix : suffixes) {
        names.push_back(fmt::format("lib{}{}", library, suffix));
      }
    }
    return first_existing(libdirs, names);
  }

  std::optional<Version> header_version(const Paths& include_dirs) const {
    const auto file =
        m_search.version_header.empty() ? fs::path() : first_existing(include_dirs, {m_search.version_header});
    const auto text = file.empty() ? "" : m_machine.read(file).value_or("");
    auto numbers = m_search.version_pattern ? m_search.version_pattern->groups(text).value_or(Strings{}) : Strings{};
    for (const auto& macro : m_search.version_macros) {
      numbers.push_back(Pattern(fmt::format(R"(#\s*define\s+{}\s+\(?(\d+))", macro)).capture(text));
    }
    std::erase(numbers, "");
    for (auto& number : numbers) {
      number = std::to_string(parse_integer(number).value_or(0));
    }
    return Version::parse(join(numbers, "."));
  }

  std::optional<Version> tool_version(const fs::path& prefix) {
    if (m_search.tool.empty() || !m_search.tool_version) {
      return std::nullopt;
    }
    const auto program = first_existing({prefix / "bin"}, {m_search.tool.front()});
    if (program.empty()) {
      return std::nullopt;
    }
    const Strings arguments(m_search.tool.begin() + 1, m_search.tool.end());
    const auto outcome = m_machine.run(program, arguments);
    m_tool_outputs[prefix] = outcome.out;
    const auto command = fmt::format("{} {}", program, join(arguments, " "));
    auto version = Version::parse(m_search.tool_version->capture(outcome.out));
    if (version) {
      m_detected.evidence.push_back(fmt::format("{}: {}", command, version->text()));
    } else {
      m_findings.push_back(
          probe_warning(command, outcome, fmt::format("only its files can tell {}'s version", m_feature.title)));
    }
    return version;
  }

  // The header is what configure tests, but often lacks the last number; the others may add that.
  std::optional<Version> version_of(const LibraryCopy& copy, const Paths& include_dirs,
                                    const std::optional<Version>& from_tool) const {
    static const Pattern k_pc_version(R"(^Version: *(\d[\d.]*\d))");
    static const Pattern k_leading_version(R"(^(\d[\d.]*\d))");
    const auto text_of = [&](const fs::path& file) { return m_machine.read(file).value_or(""); };
    auto from_header = header_version(include_dirs);
    const auto from_package =
        Version::parse(k_pc_version.capture(text_of(copy.libdir / "pkgconfig" / (m_search.pkg_config + ".pc"))));
    const auto from_file = Version::parse(k_leading_version.capture(text_of(copy.prefix / m_search.version_file)));
    for (const auto& other : {from_package, from_tool, from_file}) {
      if (other && (!from_header || (from_header->numbers_given() < 3 && other->series() == from_header->series()))) {
        return other;
      }
    }
    return from_header;
  }

  void describe_contents(LibraryCopy& copy, const fs::path& header) const {
    const auto text = m_search.markers.empty() ? "" : m_machine.read(header).value_or("");
    const auto said = m_tool_outputs.contains(copy.prefix) ? m_tool_outputs.at(copy.prefix) : "";
    std::ranges::copy_if(m_search.markers, std::back_inserter(copy.markers),
                         [&](const auto& marker) { return has_text(text, marker) || has_text(said, marker); });
    if (!m_search.plugin_directory.empty() && m_machine.exists(copy.libdir / m_search.plugin_directory)) {
      auto& plugins = copy.plugins.emplace();
      for (const auto& file : m_machine.list(copy.libdir / m_search.plugin_directory)) {
        const auto name = file.filename().string();
        append_unique(plugins, name.substr(0, name.find('.')));
      }
    }
  }

  void examine(const fs::path& prefix) {
    const auto include_dirs = below(prefix, {"include", "include/*-linux-gnu"});
    const auto libdirs = libdirs_of(prefix);
    const auto header = first_existing(include_dirs, m_search.headers);
    const auto library = find_library(libdirs, {".so", ".a"});
    const auto from_tool = tool_version(prefix);
    if (!header.empty() && (!library.empty() || m_search.libraries.empty() || m_search.library_optional)) {
      LibraryCopy copy{.prefix = prefix, .libdir = library.parent_path()};
      copy.version = version_of(copy, include_dirs, from_tool);
      describe_contents(copy, header);
      m_detected.copies.push_back(copy);
      m_detected.evidence.push_back(library.empty() ? header.string() : fmt::format("{} and {}", header, library));
      return;
    }
    if (from_tool && !m_detected.found) {
      m_detected.found = true;
      m_detected.version = from_tool->text();
      m_detected.prefix = prefix;
    }
    if (!header.empty()) {
      m_detected.evidence.push_back(fmt::format("{}, but no lib{}.so", header, m_search.libraries.front()));
    } else if (const auto runtime = find_library(libdirs, {".so", ".so.0", ".so.1", ".so.2"}); !runtime.empty()) {
      m_detected.evidence.push_back(fmt::format("{}, but no {}", runtime, m_search.headers.front()));
    }
  }

  const Sysroot& m_machine;
  const recipe::FeatureRecipe& m_feature;
  const recipe::LibrarySearch& m_search;
  profile::FeatureRequest m_request;
  std::map<fs::path, std::string> m_tool_outputs; // by prefix
  Detected m_detected;
  Findings m_findings;
};

} // namespace

Site probe_library(const Probe& probe, const recipe::FeatureRecipe& feature) {
  if (!feature.find) {
    return {};
  }
  return LibraryFinder(probe, feature, *feature.find).find();
}

} // namespace ompiup::site
