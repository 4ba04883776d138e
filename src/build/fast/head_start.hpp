#pragma once

#include "recipe/speed_recipe.hpp"

#include <atomic>
#include <future>

namespace ompiup::build {

// Follows configure's output, and works on each bundled library that it has finished, one after another, while
// configure goes on.
class HeadStart {
public:
  using Work = std::function<void(const fs::path& library, const std::atomic<bool>& stop)>;

  HeadStart(const recipe::SpeedRecipe& recipe, Work work) : m_recipe(recipe), m_work(std::move(work)) {}
  HeadStart(const HeadStart&) = delete;
  HeadStart& operator=(const HeadStart&) = delete;
  // Asks the work to stop, and waits for it. Whatever it left undone, or failed at, is done later.
  ~HeadStart();

  void read(std::string_view line);

private:
  const recipe::SpeedRecipe& m_recipe;
  Work m_work;
  fs::path m_configured;
  std::atomic<bool> m_stop{false};
  std::shared_future<void> m_last;
};

} // namespace ompiup::build
