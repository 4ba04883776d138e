#include "plan/plan_json.hpp"

namespace ompiup::plan {
namespace {

// Calls `visit` with each key of the object and the member that it stands for.
template <typename SomePlan, typename Visit> void each_member(SomePlan& plan, const Visit& visit) {
  visit("name", plan.name);
  visit("version", plan.version);
  visit("resolved_spec", plan.resolved_spec);
  visit("development", plan.development);
  visit("prefix", plan.prefix);
  visit("profiles", plan.profiles);
  visit("revision", plan.revision);
  visit("toolchain", plan.toolchain);
  visit("fabrics", plan.fabrics);
  visit("source", plan.build.source);
  visit("patches", plan.build.patches);
  visit("fixes", plan.build.fixes);
  visit("debug", plan.build.debug);
  visit("cc", plan.build.cc);
  visit("cxx", plan.build.cxx);
  visit("fc", plan.build.fc);
  visit("features", plan.build.features);
  visit("configure", plan.build.configure);
  visit("inputs", plan.build.inputs);
  visit("wrappers_sha256", plan.build.wrappers_sha256);
  visit("cache_key", plan.build.key);
  visit("mca", plan.mca);
  visit("modules", plan.modules);
  visit("srun_types", plan.srun_types);
  visit("settings_key", plan.settings_key);
  visit("site_versions", plan.site_versions);
  visit("findings", plan.findings);
}

} // namespace

void to_json(Json& json, const Plan& plan) {
  each_member(plan, [&](const char* key, const auto& member) { json[key] = member; });
}

void from_json(const Json& json, Plan& plan) {
  each_member(plan, [&](const char* key, auto& member) { member = json.value(key, member); });
}

} // namespace ompiup::plan
