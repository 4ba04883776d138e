#include "plan/library.hpp"

#include "base/json.hpp"
#include "os/hash.hpp"

namespace ompiup::plan {

LibraryPlan plan_library(const recipe::LibraryRecipe& recipe, const Version& version, const fs::path& directory,
                         const std::vector<Feature>& features, const site::Site& site,
                         const std::string& environment_digest) {
  auto arguments = recipe.configure;
  Json shape{recipe.name, version, recipe.checksums.at(version)};
  Strings plugins;
  std::vector<Feature> used;
  for (const auto& use : recipe.uses) {
    const auto& copies = site.feature(use.feature).copies;
    const auto* planned = find_named(features, use.feature);
    const bool is_used = use.whenever_present ? !copies.empty() : planned != nullptr && planned->on;
    recipe::ConfigureOption option{.name = use.option, .negated = !is_used};
    // A scheduler may be on and have no library.
    if (is_used && !copies.empty()) {
      const auto& prefix = use.whenever_present ? copies.front().prefix : planned->prefix;
      const auto& libdir = use.whenever_present ? copies.front().libdir : planned->libdir;
      option.value = prefix == "/usr" ? std::nullopt : std::optional(prefix.string());
      shape.push_back(Json::array({site.feature(use.feature).version, site.feature(use.follows).version}));
      if (!use.plugin.empty()) {
        plugins.push_back(use.plugin);
      }
      used.push_back({.name = use.feature,
                      .title = use.feature,
                      .on = true,
                      .prefix = prefix,
                      .libdir = libdir,
                      .run_path = use.required});
    }
    if (!use.option.empty()) {
      arguments.push_back(option.text());
    }
  }
  shape.push_back(arguments);
  if (!environment_digest.empty()) {
    shape.push_back(environment_digest);
  }

  auto fixes = recipe.fixes;
  std::erase_if(fixes, [&](const recipe::Fix& fix) { return !fix.when.holds({.release = version}); });
  for (const auto& fix : fixes) {
    for (const auto& edit : fix.edits) {
      shape.push_back(Json::array({edit.file, edit.from, edit.to}));
    }
  }
  Plan plan{.version = version, .build = {.fixes = fixes, .features = used, .key = os::sha256(json_text(shape))}};
  plan.name = fmt::format("{}-{}-{}", recipe.name, version.text(), plan.build.key.substr(0, 8));
  plan.prefix = directory / plan.name;
  arguments.insert(arguments.begin(),
                   {"--prefix=" + plan.prefix.string(), "--libdir=" + (plan.prefix / "lib").string()});
  for (const auto& argument : arguments) {
    plan.build.configure.push_back({.arg = argument});
  }
  return {.plan = plan,
          .copy = {.prefix = plan.prefix, .libdir = plan.prefix / "lib", .version = version, .plugins = plugins}};
}

} // namespace ompiup::plan
