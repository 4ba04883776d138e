#include "support/first_profile.hpp"

#include "base/quote.hpp"
#include "base/render.hpp"
#include "os/host.hpp"
#include "plan/planner.hpp"
#include "site/detect.hpp"

namespace ompiup::support {
namespace {

TemplateValues profile_line(const std::string& key, const std::string& value, const std::string& why) {
  return {{"key", key}, {"value", value}, {"why", Pattern(R"([\x00-\x1f])").replace(why, " ")}};
}

// Only what the newest release takes from this site is required; older ones may need another way to the same end.
std::vector<TemplateValues> feature_lines(const install::Context& context, const site::Site& site,
                                          const plan::Plan& plan) {
  std::vector<TemplateValues> lines;
  for (const auto& recipe : context.recipes.features) {
    const auto* feature = find_named(plan.build.features, recipe.name);
    const auto& detected = site.feature(recipe.name);
    const auto request = context.profile.request_for(recipe.name);
    if (request.mode == profile::FeatureRequest::Mode::off) {
      lines.push_back(profile_line(recipe.name, recipe.bundled ? "internal" : "no", "as in " + request.origin));
    } else if (feature != nullptr && feature->on && detected.found &&
               (!recipe.bundled || request.mode == profile::FeatureRequest::Mode::on)) {
      const bool is_private = feature->is_private();
      lines.push_back(
          profile_line(recipe.name, is_private ? quote_yaml(feature->prefix.string()) : "yes", feature->why));
    } else if (detected.found) {
      const auto found = trim(fmt::format("found {}", detected.version));
      lines.push_back(
          profile_line(recipe.name, "auto", feature != nullptr ? fmt::format("{}; {}", found, feature->why) : found));
    }
  }
  return lines;
}

} // namespace

std::string first_profile(const install::Context& context, const fs::path& sysroot) {
  const auto& recipes = context.recipes;
  const auto site = site::detect(recipes, context.profile, context.environment, sysroot);
  context.report(site.findings);
  const auto plan = plan::make_plan({.version = recipes.releases.checksums.rbegin()->first},
                                    {.recipes = recipes, .profile = context.profile, .site = site});

  TemplateData data{
      .values = {{"host", sysroot.empty() ? os::host_name() : "an image"},
                 {"summary", site.summary(recipes)},
                 {"root", quote_yaml(context.profile.root.string())},
                 {"fabric", plan.fabrics.empty() ? "auto" : fmt::format("[{}]", join(plan.fabrics, ", "))},
                 {"fabric_why", plan.fabrics.empty()
                                    ? "None shows on this host. If it is a login node, say what the others have."
                                    : "This host shows:"}}};
  if (plan.fabrics.size() == 1) {
    data.values["fabric"] = plan.fabrics.front();
  }
  for (const auto& [key, tool] : {std::pair{"cc", &plan.build.cc}, {"cxx", &plan.build.cxx}, {"fc", &plan.build.fc}}) {
    data.lists["compilers"].push_back(
        tool->command.empty()
            ? profile_line(key, "", "none was found")
            : profile_line(key, quote_yaml(tool->command), trim(tool->family + " " + tool->version.text())));
  }
  data.lists["features"] = feature_lines(context, site, plan);
  return render(context.assets.get("templates/profile.yaml.mustache").text, data);
}

} // namespace ompiup::support
