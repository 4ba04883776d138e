#include "install/selection.hpp"

#include "base/pattern.hpp"

namespace ompiup::install {

std::vector<store::Generation> live_generations(const Context& context) {
  std::vector<store::Generation> generations;
  for (const auto& name : store::installed_names(context.profile.root)) {
    try {
      if (auto live = store::Slot(context.profile.root, name).live()) {
        generations.push_back(std::move(*live));
      }
    } catch (const Error& error) {
      context.progress.finding(store::as_warning(error));
    }
  }
  return generations;
}

bool stands_for(const std::string& wanted, const plan::Plan& plan, const std::string& spec) {
  static const Pattern k_numbers(R"(\Av?(\d+(?:\.\d+){0,2})\z)");
  if (wanted == plan.name || wanted == spec || wanted == "latest") {
    return true;
  }
  const auto numbers = k_numbers.capture(wanted);
  const auto versions = numbers.empty() ? std::nullopt : VersionRange::parse(numbers);
  return versions && versions->contains(plan.version);
}

std::optional<store::Generation> best_match(const std::string& wanted, std::vector<store::Generation> generations) {
  std::erase_if(generations,
                [&](const store::Generation& each) { return !stands_for(wanted, each.record.plan, each.record.spec); });
  const auto best = std::ranges::max_element(generations, {}, [&](const store::Generation& each) {
    const auto& plan = each.record.plan;
    return std::tuple(plan.name == wanted, !plan.development, !plan.build.debug, plan.version,
                      plan.name == plan.version.text());
  });
  return best == generations.end() ? std::nullopt : std::optional(*best);
}

std::string name_for(const Context& context, const std::string& wanted) {
  if (!Pattern(R"(\d+\.\d+)").matches(wanted) || contains(store::installed_names(context.profile.root), wanted)) {
    return wanted;
  }
  const auto match = best_match(wanted, live_generations(context));
  return match ? match->record.plan.name : wanted;
}

std::vector<store::Generation> profile_defaults(const Context& context) {
  if (context.profile.default_install.empty()) {
    return {};
  }
  std::map<fs::path, std::vector<store::Generation>> by_directory;
  for (const auto& live : live_generations(context)) {
    by_directory[live.record.plan.modules.path().parent_path()].push_back(live);
  }
  std::vector<store::Generation> defaults;
  for (const auto& [directory, generations] : by_directory) {
    if (const auto match = best_match(context.profile.default_install, generations)) {
      defaults.push_back(*match);
    }
  }
  return defaults;
}

} // namespace ompiup::install
