#include "plan/options.hpp"

namespace ompiup::plan {
namespace {

// Returns the option as this release spells it, or null if it must be left out.
std::optional<recipe::ConfigureOption> checked_option(Plan& plan, recipe::ConfigureOption option,
                                                      const profile::OptionRequest& request,
                                                      const recipe::OptionRecipe& recipe) {
  const auto report = [&](Severity severity, const std::string& problem, const std::string& fix) {
    plan.findings.push_back({.id = severity == Severity::error ? "reserved-option" : "unknown-option",
                             .severity = severity,
                             .cause = fmt::format("{}: {}", request.origin, problem),
                             .fix = fix});
  };
  const auto not_known = fmt::format("Open MPI {} does not know `{}`", plan.version.text(), request.argument);
  if (contains(recipe.reserved, option.name)) {
    report(Severity::error, fmt::format("`{}` cannot be passed to configure", request.argument),
           "ompiup lays the tree out itself; choose its place with --prefix or --root");
    return std::nullopt;
  }
  const auto name = recipe.spelling(option.name, plan.version);
  if (!name) {
    report(Severity::warning, not_known + ", so it is left out",
           fmt::format("put it under `overrides` with `when: \"{}\"`", recipe.releases.at(option.name).text()));
    return std::nullopt;
  }
  if (*name != option.name) {
    option.name = *name;
    report(Severity::warning, fmt::format("{}, so it gets `{}`", not_known, option.text()), "write that instead");
  } else if (const auto names = recipe.all_names(); option.is_switch() && !contains(names, option.name)) {
    auto meant = option;
    meant.name = nearest(option.name, names).value_or(option.name);
    report(Severity::warning,
           fmt::format("`{}` is not a known option of Open MPI's; it is passed on all the same", request.argument),
           meant.name == option.name ? "check its spelling, since configure ignores what it does not know"
                                     : fmt::format("did you mean `{}`?", meant.text()));
  }
  return option;
}

} // namespace

void add_argument(Plan& plan, const std::string& argument, const std::string& why, const recipe::OptionRecipe& recipe) {
  const auto option = recipe::ConfigureOption::parse(argument);
  if (option && option->value && recipe.lists.contains(option->name)) {
    const auto start = fmt::format("--{}=", option->name);
    const auto earlier =
        std::ranges::find_if(plan.build.configure, [&](const Argument& each) { return each.arg.starts_with(start); });
    // configure would heed only the last of the two.
    if (earlier != plan.build.configure.end()) {
      const auto& separator = recipe.lists.at(option->name);
      auto items = split(earlier->arg.substr(start.size()), separator);
      for (const auto& item : split(*option->value, separator)) {
        append_unique(items, item);
      }
      earlier->arg = start + join(items, separator);
      earlier->why += "; " + why;
      return;
    }
  }
  plan.build.configure.push_back({.arg = argument, .why = why});
}

void add_recipe_option(Plan& plan, const std::string& argument, const std::string& why,
                       const recipe::OptionRecipe& recipe) {
  const auto option = recipe::ConfigureOption::parse(argument);
  if (!option || recipe.known_to(option->name, plan.version)) {
    add_argument(plan, argument, why, recipe);
  }
}

void add_user_options(Plan& plan, const std::vector<profile::OptionRequest>& requests,
                      const recipe::OptionRecipe& recipe) {
  static const Pattern k_assignment(R"((?s)[A-Za-z_]\w*=.*)");
  for (const auto& request : requests) {
    auto text = request.argument;
    const auto given = recipe::ConfigureOption::parse(text);
    if (given && has_text(given->name, " ")) {
      plan.block("bad-option",
                 fmt::format("{}: configure would take `{}` for the name of one option", request.origin, text),
                 "write each option by itself, as `--name=value`");
      continue;
    }
    if (given) {
      const auto option = checked_option(plan, *given, request, recipe);
      if (!option) {
        continue;
      }
      if (option->name != given->name) {
        text = option->text();
      }
      std::erase_if(plan.build.configure, [&](const Argument& earlier) {
        const auto other = recipe::ConfigureOption::parse(earlier.arg);
        return other && other->name == option->name;
      });
    } else if (!k_assignment.matches(text) && !text.starts_with('-')) {
      plan.block("bad-option",
                 fmt::format("{}: configure would take `{}` for the name of a platform", request.origin, text),
                 "write an option as `--name=value`, and a variable as `NAME=value`");
      continue;
    }
    plan.build.configure.push_back({.arg = text, .why = "given by " + request.origin, .from_user = true});
  }
}

} // namespace ompiup::plan
