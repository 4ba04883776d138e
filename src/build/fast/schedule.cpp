#include "build/fast/schedule.hpp"

namespace ompiup::build {
namespace {

// The independent directory that holds `relative`; empty if none does.
fs::path lane_of(const fs::path& relative, const recipe::SpeedRecipe& recipe) {
  fs::path lane;
  for (const auto& part : relative) {
    lane /= part;
    if (recipe.independent_trees.found_in(lane.string()) ||
        (lane == relative && recipe.independent_directories.found_in(lane.string()))) {
      return recipe.dependent_directories.found_in(lane.string()) ? fs::path() : lane;
    }
  }
  return {};
}

} // namespace

std::string schedule_directories(const fs::path& top, const Paths& directories, const recipe::SpeedRecipe& recipe) {
  std::string rules;
  std::string barrier;
  std::map<fs::path, std::string> lane_ends;
  Strings all;
  for (const auto& directory : directories) {
    const auto target = fmt::format("ompiup-{}", all.size());
    const auto relative = directory.lexically_relative(top);
    const auto lane = lane_of(relative, recipe);
    Strings after{barrier};
    for (const auto& [other, end] : lane_ends) {
      if (lane.empty() || other == lane) {
        after.push_back(end);
      }
    }
    if (lane.empty()) {
      barrier = target;
      lane_ends.clear();
    } else {
      lane_ends[lane] = target;
    }
    rules += fmt::format("{}: {}\n\t@$(MAKE) -C {} $(GOAL) SUBDIRS=\n", target, join(after, " "), relative);
    all.push_back(target);
  }
  return fmt::format(".PHONY: all {0}\nall: {0}\n{1}", join(all, " "), rules);
}

} // namespace ompiup::build
