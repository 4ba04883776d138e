#pragma once

#include "recipe/speed_recipe.hpp"

namespace ompiup::build {

// What the tests of each configure script in a tree found, kept for a later run on the same host.
class Answers {
public:
  // For a tree that is not configured yet. `earlier` is where save() wrote, and may not exist.
  Answers(fs::path source, fs::path prefix, fs::path earlier, const recipe::SpeedRecipe& recipe);

  // What templates/config.site takes as OMPIUP_ANSWERS. Empty if there are none for these very scripts.
  fs::path directory() const;
  // After a run with those: whether it came to the results of the run that found them.
  bool gave_same_results() const;
  // With `trusted` false, later runs of the same scripts are offered nothing.
  void save(const fs::path& directory, bool trusted) const;
  bool is_distrusted() const;

private:
  Paths configured_directories() const;
  std::string results() const;

  fs::path m_source;
  fs::path m_prefix;
  fs::path m_earlier;
  const recipe::SpeedRecipe& m_recipe;
  std::string m_inputs;
};

} // namespace ompiup::build
