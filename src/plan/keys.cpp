#include "plan/keys.hpp"

#include "base/json.hpp"
#include "os/hash.hpp"

namespace ompiup::plan {

std::string build_key(const Build& build, const Strings& loaded_modules) {
  Json facts{build.source.identity, build.configure_arguments(), build.environment, build.cc.describe(),
             build.cxx.describe(),  build.fc.describe(),         loaded_modules};
  for (const auto& patch : build.patches) {
    facts.push_back(patch.sha256);
  }
  for (const auto& fix : build.fixes) {
    for (const auto& edit : fix.edits) {
      facts.push_back(Json::array({edit.file, edit.from, edit.to}));
    }
  }
  for (const auto& feature : build.features) {
    if (feature.on) {
      facts.push_back(Json::array({feature.name, feature.version, feature.libdir}));
    }
  }
  for (const auto& input : build.inputs) {
    facts.push_back(Json::array({input.path, input.sha256}));
  }
  if (!build.source.linked_sha256.empty() || !build.wrappers_sha256.empty()) {
    facts.push_back(Json::array({build.source.linked_sha256, build.wrappers_sha256}));
  }
  return os::sha256(json_text(facts));
}

std::string build_key_without_inputs(const Plan& plan) {
  auto build = plan.build;
  build.inputs.clear();
  build.source.linked_sha256.clear();
  build.wrappers_sha256.clear();
  return build_key(build, plan.modules.load);
}

bool was_built_in(const std::map<std::string, std::string>& environment, const Plan& installed) {
  auto build = installed.build;
  build.environment = environment;
  return build_key(build, installed.modules.load) == installed.build.key;
}

std::string settings_key(const Plan& plan, const std::string& templates_digest) {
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
  for (const auto& path : modules.prepended) {
    settings.push_back(Json::array({path.name, "first", path.value}));
  }
  for (const auto& name : modules.left_out) {
    settings.push_back(Json::array({name}));
  }
  if (modules.hidden || !modules.deprecated.empty()) {
    settings.push_back(Json{{"hidden", modules.hidden}, {"deprecated", modules.deprecated}});
  }
  return os::sha256(json_text(settings));
}

} // namespace ompiup::plan
