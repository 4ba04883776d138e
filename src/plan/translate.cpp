#include "plan/parameters.hpp"

namespace ompiup::plan {
namespace {

std::string respelled(const std::string& value, const std::map<std::string, std::string>& spellings) {
  if (const auto whole = spellings.find(to_lower(value)); whole != spellings.end()) {
    return whole->second;
  }
  auto result = value;
  for (const auto& [from, to] : spellings) {
    result = Pattern(fmt::format(R"((^|:){}($|:))", from)).replace(result, "\\1" + to + "\\2");
  }
  return result;
}

// Gives the setting the name that `release` uses, or empties it if that release has none. Returns false, with nothing
// changed, if the table of renamed parameters does not have the name.
bool apply_renaming(Translation& setting, const Version& release, const recipe::ParameterRecipe& recipe) {
  for (const auto& names : recipe.renamed) {
    const auto* own = find_named(names, setting.name);
    if (own == nullptr || !own->maps_back()) {
      continue;
    }
    const auto* target = own;
    if (!own->releases.contains(release)) {
      const auto known = std::ranges::find_if(names, [&](const auto& each) { return each.releases.contains(release); });
      if (known == names.end()) {
        setting = {};
        return true;
      }
      target = &*known;
    }
    setting = {.name = target->name, .value = respelled(setting.value, target->values), .append = target->append};
    return true;
  }
  return false;
}

void apply_prefix_renaming(Translation& setting, const Version& release, const recipe::ParameterRecipe& recipe) {
  for (const auto& renaming : recipe.renamed_prefixes) {
    if (renaming.releases.contains(release) && setting.name.starts_with(renaming.from)) {
      setting.name.replace(0, renaming.from.size(), renaming.to);
      return;
    }
  }
}

bool belongs_to_absent_component(const std::string& name, const Version& release,
                                 const recipe::ComponentTable& components) {
  const auto parts = split(name, "_");
  return parts.size() > 2 && components.absent_from(parts[0] + "/" + parts[1], release);
}

void translate_selection(Translation& setting, const Version& release, const recipe::Recipes& recipes) {
  const bool excludes = setting.value.starts_with('^');
  const auto& framework = setting.name;
  Strings kept;
  for (const auto& given : split(setting.value.substr(excludes ? 1 : 0), ", ")) {
    auto component = fmt::format("{}/{}", framework, given);
    for (const auto& renaming : recipes.parameters.renamed_components) {
      if (renaming.releases.contains(release) && renaming.from == component) {
        component = renaming.to;
        setting.remarks.push_back(
            fmt::format("calls the component `{}` `{}`", given, component.substr(framework.size() + 1)));
        break;
      }
    }
    if (recipes.components.absent_from(component, release)) {
      setting.remarks.push_back(fmt::format("has no component `{}`, so that is left out", component));
      continue;
    }
    if (!recipes.components.lists(component) && !has_text(given, "^")) {
      const auto near = nearest(given, recipes.components.names_in(framework, release));
      setting.remarks.push_back(
          fmt::format("has no component `{}`{}", component, near ? fmt::format(" (the nearest is `{}`)", *near) : ""));
    }
    append_unique(kept, component.substr(framework.size() + 1));
  }
  if (kept.empty() && !setting.value.empty()) {
    setting.name.clear();
  }
  setting.value = (excludes ? "^" : "") + join(kept, ",");
}

} // namespace

Translation translate_parameter(const std::string& name, const std::string& value, const Version& release,
                                const recipe::Recipes& recipes) {
  Translation setting{.name = name, .value = trim(value)};
  if (!apply_renaming(setting, release, recipes.parameters)) {
    apply_prefix_renaming(setting, release, recipes.parameters);
    if (belongs_to_absent_component(setting.name, release, recipes.components)) {
      setting = {};
    }
  }
  if (setting.name.empty()) {
    setting.remarks.push_back(fmt::format("has no parameter `{}`, so that is left out", name));
  } else if (setting.name != name) {
    setting.remarks.push_back(fmt::format("calls `{}` `{}`", name, setting.name));
  } else if (recipes.components.lists_framework(name)) {
    translate_selection(setting, release, recipes);
  }
  return setting;
}

} // namespace ompiup::plan
