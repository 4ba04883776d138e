#include "plan/keys.hpp"

#include "base/json.hpp"
#include "os/hash.hpp"

namespace ompiup::plan {

void compute_keys(Plan& plan, const std::string& templates_digest) {
  Json build{plan.build.source.identity, plan.build.configure_arguments(), plan.build.environment,
             plan.build.cc.describe(),   plan.build.cxx.describe(),        plan.build.fc.describe(),
             plan.modules.load};
  for (const auto& patch : plan.build.patches) {
    build.push_back(patch.sha256);
  }
  for (const auto& feature : plan.build.features) {
    if (feature.on) {
      build.push_back(Json::array({feature.name, feature.version, feature.libdir}));
    }
  }
  plan.build.key = os::sha256(json_text(build));

  const auto& modules = plan.modules;
  Json settings{templates_digest,         modules.lua, modules.tcl, modules.directory, modules.name, modules.family,
                modules.extend_modulepath};
  for (const auto& parameter : plan.mca) {
    settings.push_back(Json::array({parameter.file, parameter.name, parameter.value}));
  }
  for (const auto& variable : modules.variables) {
    settings.push_back(Json::array({variable.name, variable.value}));
  }
  for (const auto& path : modules.paths) {
    settings.push_back(Json::array({path.name, "prepend", path.value}));
  }
  for (const auto& name : modules.left_out) {
    settings.push_back(Json::array({name}));
  }
  plan.settings_key = os::sha256(json_text(settings));
}

} // namespace ompiup::plan
