#include "os/files.hpp"
#include "os/parallel.hpp"
#include "site/probes.hpp"

namespace ompiup::site {
namespace {

using Language = std::string recipe::CompilerFamily::*;

bool is_mpi_wrapper(const std::string& command) {
  static const Pattern k_wrapper(R"((?:\S*/)?(?:mpi(?:i?c[cx+]|CC|i?f)|osh(?:c|fort))\S*(?:\s.*)?)");
  return k_wrapper.matches(command);
}

class CompilerFinder {
public:
  explicit CompilerFinder(const Probe& probe) : m_recipes(probe.recipes), m_environment(probe.machine.environment()) {
    // The wrappers must name the compiler itself, not ccache's stand-in for it.
    auto path = m_environment.paths("PATH");
    std::erase_if(path, [](const fs::path& directory) { return has_text(directory.string(), "ccache"); });
    m_environment.set_paths("PATH", path);
  }

  // `setting` is the profile's or a flag's. `cc`, if there is one, is the C compiler whose sibling is wanted.
  Compiler find(const std::string& setting, const std::string& variable, Language language, const Compiler* cc) const {
    if (!setting.empty()) {
      return identify(locate(setting));
    }
    const auto inherited = trim(m_environment.get(variable));
    if (!inherited.empty() && !is_mpi_wrapper(inherited) &&
        (cc == nullptr || !cc->chosen_by_user || cc->asked == trim(m_environment.get("CC")))) {
      return identify(locate(inherited));
    }
    Strings candidates;
    if (cc != nullptr) {
      candidates = siblings_of(*cc, language);
    }
    for (const auto& family : m_recipes.compilers) {
      candidates.push_back(family.*language);
    }
    for (const auto& candidate : candidates) {
      if (const auto path = m_environment.find_program(candidate)) {
        return identify({.asked = candidate, .path = *path});
      }
    }
    return {.asked = m_recipes.compilers.at(0).*language, .problem = "is not on PATH"};
  }

  // Those of conda-forge, for one, bring their own C library, and do not look for headers in /usr.
  bool has_own_sysroot(const Compiler& cc) const {
    static const Pattern k_search_list(R"((?s)#include <\.\.\.> search starts here:(.*)End of search list)");
    if (!cc.is_usable() || cc.is_system()) {
      return false;
    }
    Strings command{cc.path.string()};
    append(command, cc.arguments);
    append(command, {"-E", "-v", "-x", "c", "/dev/null"});
    const auto searched = words(k_search_list.capture(os::ask(command, m_environment, std::chrono::seconds(10)).err));
    return !searched.empty() && std::ranges::none_of(searched, [](const std::string& directory) {
      return os::real_path(directory) == "/usr/include";
    });
  }

private:
  Strings siblings_of(const Compiler& cc, Language language) const {
    Strings siblings;
    const auto name = cc.path.filename().string();
    for (const auto& family : m_recipes.compilers) {
      if (const auto at = name.rfind(family.cc); at != std::string::npos) {
        siblings.push_back(
            (cc.path.parent_path() / std::string(name).replace(at, family.cc.size(), family.*language)).string());
      }
    }
    if (const auto* family = find_named(m_recipes.compilers, cc.family)) {
      siblings.push_back(family->*language);
    }
    return siblings;
  }

  Compiler locate(const std::string& command) const {
    Compiler compiler{.asked = command, .chosen_by_user = true, .arguments = words(command)};
    auto& arguments = compiler.arguments;
    if (arguments.size() > 1 && arguments.front().ends_with("ccache")) {
      arguments.erase(arguments.begin());
    }
    const auto path = arguments.empty() ? std::nullopt : m_environment.find_program(arguments.front());
    if (!path) {
      compiler.problem = has_text(command, "/") ? "is not a program" : "is not on PATH";
      return compiler;
    }
    compiler.path = *path;
    arguments.erase(arguments.begin());
    if (is_mpi_wrapper(path->string())) {
      compiler.problem = "is another MPI's wrapper";
    }
    return compiler;
  }

  fs::path find_runtime_library(const Compiler& compiler, const std::string& library) const {
    const auto answer =
        os::ask({compiler.path.string(), "-print-file-name=" + library}, m_environment, std::chrono::seconds(10));
    // Not every compiler answers that, so its own prefix and what its module set are searched too.
    Paths candidates{trim(answer.out), compiler.path.parent_path().parent_path() / "lib" / library};
    for (const auto& directory : m_environment.paths("LD_LIBRARY_PATH")) {
      candidates.push_back(directory / library);
    }
    const auto found =
        std::ranges::find_if(candidates, [](const fs::path& file) { return file.is_absolute() && os::is_file(file); });
    return found == candidates.end() ? fs::path() : os::real_path(*found);
  }

  Paths runtime_directories(const Compiler& compiler, const recipe::CompilerFamily& family) const {
    static const Pattern k_system(R"((?:/usr)?/lib(?:64)?(?:/[\w-]+-linux-gnu)?|.*/gcc/[^/]+/[\d.]+)");
    Paths directories;
    for (const auto& library : family.runtime) {
      const auto directory = find_runtime_library(compiler, library).parent_path();
      if (!directory.empty() && !k_system.matches(directory.string()) && !unsafe_path_character(directory)) {
        append_unique(directories, directory);
      }
    }
    return directories;
  }

  Compiler identify(Compiler compiler) const {
    if (const auto bad = unsafe_path_character(compiler.path)) {
      compiler.problem = fmt::format("is `{}`, and Open MPI's build cannot handle {} there", compiler.path, *bad);
    }
    if (!compiler.is_usable()) {
      return compiler;
    }
    const auto outcome = os::ask({compiler.path.string(), "--version"}, m_environment, std::chrono::seconds(10));
    if (outcome.end != os::Outcome::End::exited) {
      compiler.problem = outcome.describe();
    }
    for (const auto& family : m_recipes.compilers) {
      if (!family.version) {
        continue;
      }
      const auto groups = family.version->groups(outcome.text()).value_or(Strings{});
      if (const auto version = Version::parse(join(groups, ""))) {
        compiler.family = family.name;
        compiler.version = *version;
        if (!compiler.is_system()) {
          compiler.runtime_directories = runtime_directories(compiler, family);
        }
        break;
      }
    }
    return compiler;
  }

  const recipe::Recipes& m_recipes;
  os::Environment m_environment;
};

Detected as_detected(const Compiler& compiler) {
  if (!compiler.is_usable()) {
    return {.evidence = {fmt::format("`{}` {}", compiler.asked, compiler.problem)}};
  }
  return {.found = true,
          .version = compiler.version.text(),
          .prefix = compiler.path.parent_path().parent_path(),
          .evidence = {fmt::format("{} ({})", compiler.command(),
                                   compiler.family.empty() ? "unknown family" : compiler.family)}};
}

} // namespace

Site probe_compilers(const Probe& probe) {
  const CompilerFinder finder(probe);
  const auto& settings = probe.profile.compiler;
  const auto cc = finder.find(settings.cc, "CC", &recipe::CompilerFamily::cc, nullptr);
  auto cxx = os::start_task([&] { return finder.find(settings.cxx, "CXX", &recipe::CompilerFamily::cxx, &cc); });
  const auto fc = settings.fc == "none" ? Compiler{.asked = "none", .problem = "was asked for"}
                                        : finder.find(settings.fc, "FC", &recipe::CompilerFamily::fc, &cc);
  Site site{.cc = cc, .cxx = cxx.get(), .fc = fc};
  site.features = {{"cc", as_detected(cc)}, {"cxx", as_detected(*site.cxx)}, {"fc", as_detected(fc)}};
  if (fc.is_usable()) {
    site.traits.insert(recipe::Trait::fortran_compiler);
  }
  if (finder.has_own_sysroot(cc)) {
    site.traits.insert(recipe::Trait::compiler_sysroot);
  }
  if (cc.is_usable() && cc.family.empty()) {
    site.findings.push_back(
        {.id = "unknown-compiler",
         .cause =
             fmt::format("`{} --version` names no known compiler, so known bad pairs with it go unnoticed", cc.path),
         .fix = "add its family to recipes/compilers.yaml"});
  }
  return site;
}

} // namespace ompiup::site
