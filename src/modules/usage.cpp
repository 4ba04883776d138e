#include "modules/usage.hpp"

#include "base/quote.hpp"
#include "base/render.hpp"

namespace ompiup::modules {
namespace {

// An empty entry in MANPATH stands for the system's pages. In any other path it would mean the working directory.
bool keeps_empty_entry(const plan::Variable& path) { return path.name == "MANPATH"; }

struct Syntax {
  std::string (*quote)(std::string_view);
  const char* unset;
  const char* set;
  const char* prepend;
  const char* prepend_keeping_empty;
};

Syntax syntax_of(Shell shell) {
  switch (shell) {
  case Shell::fish:
    return {quote_fish, "set -e {0};\n", "set -gx {0} {1};\n",
            "set -gx {0} (string join : {1} (string match -v '' ${0}));\n", "set -gx {0} {1}:\"${0}\";\n"};
  case Shell::csh:
    // csh cannot name a variable that may be unset, and `eval` joins the lines, so no `if` is possible.
    return {quote_csh, "unsetenv {0};\n", "setenv {0} {1};\n", "setenv {0} {1}\"`printenv {0} | sed 's/^./:&/'`\";\n",
            "setenv {0} {1}:\"`printenv {0} || true`\";\n"};
  case Shell::sh:
    break;
  }
  return {quote_sh, "unset {0};\n", "export {0}={1};\n", "export {0}={1}\"${{{0}:+:${0}}}\";\n",
          "export {0}={1}:\"${{{0}-}}\";\n"};
}

} // namespace

Usage Usage::of(const inspect::Tree& tree, const fs::path& contents, const plan::Plan& plan,
                const config::EnvironmentRecipe& recipe) {
  const auto* fortran = find_named(plan.features, "fortran");
  const TemplateData places{
      .values = {{"tree", tree.path.string()},
                 {"libdir", (tree.path / inspect::library_directory(contents)).string()},
                 {"fortran", fortran != nullptr && fortran->on ? inspect::fortran_wrapper(contents) : ""}}};
  Usage usage{.unset = recipe.misleading};
  // A generation that is not live would otherwise take an external library from the live tree's bundled copy.
  for (const auto& feature : tree.is_relocated() ? plan.features : std::vector<plan::Feature>{}) {
    const plan::Variable path{.name = "LD_LIBRARY_PATH", .value = feature.libdir.string()};
    if (feature.run_path && std::ranges::find(usage.paths, path.value, &plan::Variable::value) == usage.paths.end()) {
      usage.paths.insert(feature.prefix == "/usr" ? usage.paths.begin() : usage.paths.end(), path);
    }
  }
  for (const auto& path : recipe.module_paths) {
    usage.paths.push_back({.name = path.name, .value = render(path.value, places)});
  }
  for (const auto& variable : recipe.module_variables) {
    if (const auto value = render(variable.value, places); !value.empty()) {
      usage.variables.push_back({.name = variable.name, .value = value});
    }
  }
  for (const auto& [name, value] : inspect::relocation_variables(tree, recipe)) {
    usage.variables.push_back({.name = name, .value = value});
  }
  append(usage.variables, plan.modules.variables);
  return usage;
}

void Usage::start_with(const os::Environment& before, const os::Environment& after) {
  static const Pattern k_name(R"([A-Za-z_]\w*)");
  for (const auto& [name, value] : before.variables()) {
    append(unset, after.variables().contains(name) || !k_name.matches(name) ? Strings{} : Strings{name});
  }
  for (const auto& [name, value] : after.variables()) {
    const auto old = before.get(name);
    if (value == old || !k_name.matches(name)) {
      continue;
    }
    if (!old.empty() && name != "MANPATH" && value.ends_with(":" + old)) {
      paths.insert(paths.begin(), {.name = name, .value = value.substr(0, value.size() - old.size() - 1)});
    } else {
      inherited.push_back({.name = name, .value = value});
    }
  }
}

void Usage::apply_to(os::Environment& environment) const {
  for (const auto& variable : inherited) {
    environment.set(variable.name, variable.value);
  }
  for (const auto& name : unset) {
    environment.unset(name);
  }
  for (const auto& path : paths) {
    const bool was_empty = environment.get(path.name).empty();
    environment.prepend_path(path.name, path.value + (was_empty && keeps_empty_entry(path) ? ":" : ""));
  }
  for (const auto& variable : variables) {
    environment.set(variable.name, variable.value);
  }
}

std::string shell_script(const Usage& usage, Shell shell) {
  const auto syntax = syntax_of(shell);
  auto script = usage.unset.empty() ? "" : fmt::format(fmt::runtime(syntax.unset), join(usage.unset, " "));
  for (const auto& variable : usage.inherited) {
    script += fmt::format(fmt::runtime(syntax.set), variable.name, syntax.quote(variable.value));
  }
  for (const auto& path : usage.paths) {
    script += fmt::format(fmt::runtime(keeps_empty_entry(path) ? syntax.prepend_keeping_empty : syntax.prepend),
                          path.name, syntax.quote(path.value));
  }
  for (const auto& variable : usage.variables) {
    script += fmt::format(fmt::runtime(syntax.set), variable.name, syntax.quote(variable.value));
  }
  return script;
}

} // namespace ompiup::modules
