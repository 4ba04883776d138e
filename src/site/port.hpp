#pragma once

#include "recipe/recipes.hpp"

namespace ompiup::site {

struct Port {
  std::string device;
  std::string driver; // of the card; empty for a device that the kernel emulates
  int number = 1;
  std::string link_layer;
  std::string node_type; // "CA", "RNIC", "usNIC UDP"
  std::string state;
  std::string rate;
  bool active = false;
  bool is_software = false;
  std::string fabric; // the recipe's name; empty for a port that is no fabric
  std::string reason; // why it counts as that fabric, or as none

  std::string name() const { return fmt::format("{}:{}", device, number); }
  // "RoCE", or "Soft-RoCE"
  std::string title(const recipe::FabricRecipe& recipe) const { return (is_software ? "Soft-" : "") + recipe.title; }
  // Both take the text of the file in sysfs. The first returns false if that is no state.
  bool set_state(const std::string& text);
  void set_node_type(const std::string& text);
  // Sets `fabric` and `reason` from the rest.
  void classify(const std::vector<recipe::FabricRecipe>& fabrics);
};

} // namespace ompiup::site
