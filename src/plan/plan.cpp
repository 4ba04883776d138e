#include "plan/plan.hpp"

namespace ompiup::plan {

Tool Tool::of(const site::Compiler& compiler) {
  return {.command = compiler.command(), .family = compiler.family, .version = compiler.version};
}

std::string Tool::describe() const {
  if (command.empty()) {
    return "none";
  }
  return family.empty() ? command : fmt::format("{} {} ({})", family, version.text(), command);
}

Strings Plan::configure_arguments() const {
  Strings arguments;
  std::ranges::transform(configure, std::back_inserter(arguments), &Argument::arg);
  return arguments;
}

Strings Plan::flags(const std::string& variable) const {
  Strings found;
  for (const auto& argument : configure) {
    found = argument.arg.starts_with(variable + "=") ? words(argument.arg.substr(variable.size() + 1)) : found;
  }
  return found;
}

} // namespace ompiup::plan
