#include "plan/imported.hpp"

#include "plan/keys.hpp"
#include "plan/modules.hpp"
#include "plan/parameters.hpp"
#include "plan/unfit_text.hpp"

namespace ompiup::plan {

Plan plan_imported(Plan exported, const Target& target, const profile::Profile& profile,
                   const recipe::Recipes& recipes) {
  auto plan = std::move(exported);
  plan.name = target.name;
  plan.prefix = target.prefix;
  plan.profiles = profile.files;
  plan.site_versions.clear();
  // The others were about the host that built it.
  std::erase_if(plan.findings, [](const Finding& finding) { return finding.id != "known-problems"; });
  for (auto& finding : plan.findings) {
    finding.is_brief = true; // which a record does not keep
  }
  ParameterSet(plan, recipes).add_requests(profile.mca);
  const auto loaded_modules = plan.modules.load;
  plan.modules.extend_modulepath.clear();
  plan_modules(plan, profile.modules, loaded_modules, recipes.environment);
  refuse_unfit_text(plan);
  plan.build.key = build_key(plan.build, plan.modules.load);
  plan.settings_key = settings_key(plan, target.templates_digest);
  return plan;
}

} // namespace ompiup::plan
