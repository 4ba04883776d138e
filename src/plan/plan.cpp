#include "plan/plan.hpp"

namespace ompiup::plan {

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

} // namespace ompiup::plan
