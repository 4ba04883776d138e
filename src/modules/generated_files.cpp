#include "modules/generated_files.hpp"

#include "base/quote.hpp"
#include "base/render.hpp"
#include "modules/usage.hpp"
#include "os/hash.hpp"
#include "tree/manifest.hpp"

namespace ompiup::modules {
namespace {

constexpr const char* k_lua_template = "templates/module.lua.mustache";
constexpr const char* k_tcl_template = "templates/module.tcl.mustache";
constexpr const char* k_parameters_template = "templates/mca-params.conf.mustache";

// A reason can quote a path, and neither a line break nor a final backslash may end its comment early or late.
std::string comment_text(const std::string& text) { return Pattern(R"([\x00-\x1f\\])").replace(text, " "); }

TemplateData module_data(const plan::Plan& plan, const Usage& usage, std::string (*quote)(std::string_view)) {
  Strings features;
  for (const auto& feature : plan.build.features) {
    if (feature.on) {
      features.push_back(feature.title);
    }
  }
  const auto description = fmt::format("Open MPI {}{}{}", plan.version.text(), plan.build.debug ? ", debug build" : "",
                                       features.empty() ? "" : ", with " + join(features, ", "));
  const fs::path module = plan.modules.name;
  TemplateData data{.values = {{"description", quote(description)},
                               {"family", quote(plan.modules.family)},
                               {"conflict", quote((module.has_parent_path() ? module.parent_path() : module).string())},
                               {"prefix", quote(plan.prefix.string())},
                               {"version", quote(plan.version.text())}}};
  data.values["has_manpath"] = std::ranges::any_of(usage.paths, keeps_empty_entry) ? "yes" : "";
  data.values["hierarchical"] = plan.modules.hierarchical ? "yes" : "";
  for (const auto& name : plan.modules.load) {
    data.lists["load"].push_back({{"name", quote(name)}});
  }
  for (const auto& directory : plan.modules.extend_modulepath) {
    data.lists["modulepath"].push_back({{"value", quote(directory)}});
  }
  for (const auto& [key, variables] : {std::pair{"paths", &usage.paths}, {"variables", &usage.variables}}) {
    for (const auto& variable : *variables) {
      data.lists[key].push_back(
          {{"name", quote(variable.name)}, {"value", quote(variable.value)}, {"why", comment_text(variable.why)}});
    }
  }
  return data;
}

} // namespace

GeneratedFiles module_files(const plan::Plan& plan, const fs::path& contents, const recipe::Recipes& recipes,
                            const recipe::Assets& assets) {
  const auto usage = Usage::of({.path = plan.prefix, .prefix = plan.prefix, .version = plan.version}, contents, plan,
                               recipes.environment);
  GeneratedFiles files;
  if (plan.modules.lua) {
    files[tree::k_lua_module] = render(assets.get(k_lua_template).text, module_data(plan, usage, quote_lua));
  }
  if (plan.modules.tcl) {
    files[tree::k_tcl_module] = render(assets.get(k_tcl_template).text, module_data(plan, usage, quote_tcl));
  }
  // Not in the templates, so that a site's own templates get it too.
  if (const auto notice = plan.modules.deprecation_notice(); !notice.empty()) {
    if (plan.modules.lua) {
      files[tree::k_lua_module] +=
          fmt::format("\nif mode() == \"load\" then io.stderr:write({}, \"\\n\") end\n", quote_lua(notice));
    }
    if (plan.modules.tcl) {
      files[tree::k_tcl_module] +=
          fmt::format("\nif {{[module-info mode load]}} {{ puts stderr {} }}\n", quote_tcl(notice));
    }
  }
  return files;
}

GeneratedFiles parameter_files(const plan::Plan& plan, const recipe::Recipes& recipes, const recipe::Assets& assets) {
  GeneratedFiles files;
  for (const auto& file : recipes.parameters.files_of(plan.version)) {
    TemplateData data{.values = {{"version", plan.version.text()}, {"name", plan.name}}};
    for (const auto& parameter : plan.mca) {
      if (parameter.file == file) {
        data.lists["parameters"].push_back(
            {{"name", parameter.name}, {"value", parameter.value}, {"why", comment_text(parameter.why)}});
      }
    }
    files[fs::path("etc") / file] = render(assets.get(k_parameters_template).text, data);
  }
  return files;
}

std::string templates_digest(const recipe::Assets& assets, const recipe::EnvironmentRecipe& recipe) {
  std::string variables;
  for (const auto* list : {&recipe.module_paths, &recipe.module_variables}) {
    for (const auto& variable : *list) {
      variables += fmt::format("{}={}\n", variable.name, variable.value);
    }
    variables += "\n";
  }
  const auto digest = os::sha256(assets.get(k_lua_template).text + assets.get(k_tcl_template).text +
                                 assets.get(k_parameters_template).text + variables);
  // The built-in ones differ too little from those of ompiup 1.0 to have every site publish again after an upgrade,
  // which would also forget which settings were rolled back.
  constexpr const char* k_built_in = "571a31c9bd193eab304211d7b8df03db00792e6863c29e7f3e985db1fde4d2c2";
  constexpr const char* k_of_first_release = "cbcf83589863498c9a4f5c762e066df428c10b15f095e177396b6a56e657bc6a";
  return digest == k_built_in ? k_of_first_release : digest;
}

} // namespace ompiup::modules
