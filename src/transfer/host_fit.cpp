#include "transfer/host_fit.hpp"

#include "base/error.hpp"
#include "os/elf.hpp"
#include "os/files.hpp"
#include "os/host.hpp"
#include "os/parallel.hpp"
#include "os/process.hpp"
#include "tree/manifest.hpp"

namespace ompiup::transfer {
namespace {

constexpr std::chrono::seconds k_tool_timeout{60};

// What the dynamic linker misses for one file: libraries, and versions within those that it has found.
Strings missing_for(const fs::path& file, const os::Environment& environment) {
  static const Pattern k_library(R"(^\s*(\S+) => not found)");
  static const Pattern k_version(R"(([^/\s]+): version `([^']+)' not found)");
  const auto said = os::ask({"ldd", file.string()}, environment, k_tool_timeout).text();
  auto missing = k_library.capture_all(said);
  for (const auto& line : lines(said)) {
    if (const auto version = k_version.groups(line)) {
      missing.push_back(fmt::format("{} with {}", version->front(), version->back()));
    }
  }
  return missing;
}

std::string describe_need(const std::string& need, const fs::path& file, const recipe::Recipes& recipes) {
  auto text = fmt::format("{}, for {}", need, file);
  for (const auto& feature : recipes.features) {
    for (const auto& library : feature.find ? feature.find->libraries : Strings{}) {
      if (need.starts_with("lib" + library + ".so")) {
        return fmt::format("{} (it is part of {})", text, feature.title);
      }
    }
  }
  return text;
}

} // namespace

Paths linked_files(const fs::path& tree) {
  Paths files;
  os::walk(tree, [&](const fs::path& relative, const struct stat& status) {
    const auto linkage = S_ISREG(status.st_mode) ? os::read_linkage(tree / relative) : std::nullopt;
    if (linkage && !linkage->needed.empty()) {
      files.push_back(relative);
    }
  });
  return files;
}

Strings processor_features(const plan::Build& build, const recipe::ExportRecipe& recipe,
                           const os::Environment& environment) {
  auto arguments = words(build.cc.command);
  append(arguments, build.flags("CFLAGS"));
  append(arguments, {"-dM", "-E", "-x", "c", "/dev/null"});
  const auto outcome = os::ask(arguments, environment, k_tool_timeout);
  if (!outcome.ok()) {
    throw Error({.code = ExitCode::cannot_build,
                 .id = "missing-compiler",
                 .message = fmt::format("cannot ask `{}` which processors its code needs: it {}", build.cc.command,
                                        outcome.describe()),
                 .hint = "export it on the host that built it",
                 .details = lines(outcome.err)});
  }
  Strings features;
  for (const auto& macro : Pattern(R"(^#define (\w+))").capture_all(outcome.out)) {
    if (recipe.processor_features.contains(macro)) {
      features.push_back(recipe.processor_features.at(macro));
    }
  }
  std::ranges::sort(features);
  return features;
}

Findings check_processor(const ArchiveIndex& index) {
  if (index.machine != os::machine_name()) {
    return {{.id = "wrong-processor",
             .severity = Severity::error,
             .cause = fmt::format("it was built for {}, and this host is {}", index.machine, os::machine_name()),
             .fix = "build it on a host of this kind"}};
  }
  const auto cpuinfo = os::try_read("/proc/cpuinfo", 65536).value_or("");
  const auto offered = words(Pattern(R"(^(?:flags|Features)\s*:(.*))").capture(cpuinfo));
  auto missing = index.processor_features;
  std::erase_if(missing, [&](const std::string& feature) { return contains(offered, feature); });
  if (missing.empty()) {
    return {};
  }
  return {{.id = "wrong-processor",
           .severity = Severity::error,
           .cause = "it was compiled to use instructions that this processor lacks: " + join(missing, ", "),
           .fix = "build it with no -march flag, or with one that suits this host"}};
}

Findings check_libraries(const fs::path& tree, const recipe::Recipes& recipes, os::Environment environment) {
  if (!environment.find_program("ldd")) {
    return {{.id = "missing-tool",
             .severity = Severity::error,
             .cause = "`ldd` is not on PATH, so the libraries that the tree needs cannot be looked for",
             .fix = "it comes with the C library: libc-bin (Debian) or glibc-common (RHEL)"}};
  }
  const auto files = linked_files(tree);
  // Their run paths name the prefix, where they are not yet.
  auto directories = environment.paths("LD_LIBRARY_PATH");
  for (const auto& file : files) {
    if (const auto directory = (tree / file).parent_path(); !contains(directories, directory)) {
      directories.insert(directories.begin(), directory);
    }
  }
  environment.set_paths("LD_LIBRARY_PATH", directories);
  environment.set("LC_ALL", "C");
  std::vector<Strings> missing(files.size());
  os::for_each_index(files.size(), os::available_resources().processors,
                     [&](std::size_t i) { missing[i] = missing_for(tree / files[i], environment); });

  std::map<std::string, fs::path> vital; // each with the first file that needs it
  std::map<std::string, fs::path> dispensable;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const bool file_is_optional = matches_any_glob(files[i].string(), recipes.exports.optional_files);
    for (const auto& need : missing[i]) {
      const bool is_optional = file_is_optional || matches_any_glob(need, recipes.environment.optional_libraries);
      (is_optional ? dispensable : vital).emplace(need, files[i]);
    }
    if (!missing[i].empty() && is_within(files[i], tree::k_programs)) {
      fs::remove(tree / files[i]);
    }
  }
  Finding error{.id = "missing-library",
                .severity = Severity::error,
                .cause = "this host lacks libraries that the tree needs",
                .fix =
                    "install them; if one is there but too old, as glibc may be, build on a host as old as this one"};
  Finding warning{.id = "missing-library",
                  .cause = "this host lacks libraries that parts of the tree need, but C programs run without those",
                  .fix = "install them if those parts are wanted"};
  for (const auto& [need, file] : vital) {
    error.evidence.push_back(describe_need(need, file, recipes));
    dispensable.erase(need);
  }
  for (const auto& [need, file] : dispensable) {
    warning.evidence.push_back(describe_need(need, file, recipes));
  }
  Findings findings{error, warning};
  std::erase_if(findings, [](const Finding& finding) { return finding.evidence.empty(); });
  return findings;
}

} // namespace ompiup::transfer
