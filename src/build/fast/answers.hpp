#pragma once

#include "recipe/speed_recipe.hpp"

namespace ompiup::build {

// What the tests of each configure script in a tree found, kept for a later run on the same host.
class Answers {
public:
  // `source` must not be configured yet. `earlier` is the directory that an earlier save() wrote; it may not exist.
  Answers(fs::path source, fs::path prefix, fs::path earlier, const recipe::SpeedRecipe& recipe);

  // The value of OMPIUP_ANSWERS for templates/config.site. It is empty if no answers were saved for these scripts.
  fs::path directory() const;
  // Whether configure, run with the saved answers, came to the same results as the run that saved them.
  bool gave_same_results() const;
  // If `trusted` is false, later runs of the same scripts get no answers.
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
