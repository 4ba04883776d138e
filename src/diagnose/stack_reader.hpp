#pragma once

#include "diagnose/event.hpp"
#include "recipe/event_recipe.hpp"

#include <functional>

namespace ompiup::diagnose {

// Joins each process's signal and frames into one `stack` event, which says in whose code the process stopped.
class StackReader {
public:
  StackReader(const recipe::EventRecipe& recipe, std::function<void(const Event&)> consume)
      : m_recipe(recipe), m_consume(std::move(consume)) {}

  void read(const Event& event);
  void finish();

private:
  struct OpenStack {
    Event event;
    int frames = 0; // the event keeps only the first ones
  };

  void add_frame(OpenStack& open, const Event& frame) const;
  void hand_on(const Event& stack) const;

  const recipe::EventRecipe& m_recipe;
  std::function<void(const Event&)> m_consume;
  std::map<std::string, OpenStack> m_stacks; // by speaker
};

} // namespace ompiup::diagnose
