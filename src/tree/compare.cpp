#include "tree/compare.hpp"

#include "os/elf.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "tree/manifest.hpp"

namespace ompiup::tree {
namespace {

using Facts = std::map<std::string, std::string>;

Comparison compare_facts(const std::string& aspect, const Facts& first, const Facts& second) {
  auto all = first;
  all.insert(second.begin(), second.end());
  Comparison comparison{.aspect = aspect, .compared = all.size()};
  for (const auto& [name, value] : all) {
    if (!first.contains(name) || !second.contains(name)) {
      comparison.differences.push_back(
          fmt::format("{} is only in the {}", name, first.contains(name) ? "first" : "second"));
    } else if (value != second.at(name)) {
      comparison.differences.push_back(name + " differs");
    }
  }
  return comparison;
}

struct BuildFacts {
  Facts files;
  Facts macros;
  Facts components;
  Facts code;

  BuildFacts(const fs::path& tree, const TreeInfo& info, const recipe::SpeedRecipe& recipe) {
    os::walk(tree, [&](const fs::path& relative, const struct stat& status) {
      if (is_within(relative, k_config_headers) && S_ISREG(status.st_mode)) {
        add_macros(tree / relative, relative.lexically_relative(k_config_headers), recipe);
      } else if (!is_within(relative, k_metadata) && !S_ISDIR(status.st_mode)) {
        files[relative.string()] = os::link_target(tree / relative).string();
        if (!S_ISREG(status.st_mode)) {
          return;
        }
        if (const auto bytes = os::read_machine_code(tree / relative)) {
          code[relative.string()] = os::sha256(*bytes);
        }
      }
    });
    for (const auto& component : info.components) {
      components[component];
    }
  }

  void add_macros(const fs::path& file, const fs::path& name, const recipe::SpeedRecipe& recipe) {
    static const Pattern k_definition(R"(#\s*define\s+(\w+)(.*))");
    static const Pattern k_build_directory(R"(/[^ "]*ompiup-scratch-\w+)");
    for (const auto& line : lines(os::read_file(file))) {
      if (const auto macro = k_definition.parse(line);
          macro && !matches_any_glob(macro->front(), recipe.volatile_macros)) {
        macros[fmt::format("{} in {}", macro->front(), name)] += k_build_directory.replace(macro->back(), "");
      }
    }
  }
};

} // namespace

std::vector<Comparison> compare_builds(const fs::path& first, const TreeInfo& first_info, const fs::path& second,
                                       const TreeInfo& second_info, const recipe::SpeedRecipe& recipe) {
  const BuildFacts a(first, first_info, recipe);
  const BuildFacts b(second, second_info, recipe);
  return {compare_facts("files", a.files, b.files), compare_facts("macros", a.macros, b.macros),
          compare_facts("components", a.components, b.components), compare_facts("machine-code", a.code, b.code)};
}

} // namespace ompiup::tree
