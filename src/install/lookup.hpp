#pragma once

#include "install/context.hpp"
#include "modules/usage.hpp"
#include "store/slot.hpp"

namespace ompiup::install {

// NAME, or NAME@N.
struct Reference {
  std::string name;
  std::optional<int> generation;

  static Reference parse(const std::string& text);
  // Throws if it names one generation.
  static std::string whole_name(const std::string& text);
};

// What to say of a slot whose prefix cannot be seen.
Diagnostic out_of_sight(const store::Slot& slot);

// Throws, with the nearest name, if nothing is installed under `name`.
store::Slot find_slot(const Context& context, const std::string& name);
// The same, but it leaves a change that was cut short as it is.
store::Slot peek_at_slot(const Context& context, const std::string& name);
// For a bare name, the live one.
store::Generation find_generation(const Context& context, const Reference& reference);
// Every name that can be read; the rest get a warning.
std::vector<store::Slot> all_slots(const Context& context);

Strings published_names(const Context& context);

// With the site's modules that the plan was built with. Those that will not load get a warning.
os::Environment with_modules_of(const Context& context, const plan::Plan& plan, const os::Environment& environment);

// For compiling programs against a tree: as clean as its build's, with its modules and `build.env`.
os::Environment compiling_environment(const Context& context, const plan::Plan& plan, const profile::Profile& profile);

// Any Open MPI, with its record if it has one.
struct Subject {
  tree::Tree tree;
  std::optional<store::Record> record;

  // Null unless ompiup built it.
  const plan::Plan* plan() const {
    return record && record->status != store::Record::Status::adopted ? &record->plan : nullptr;
  }
};

// `target` is NAME, NAME@N or the path of any Open MPI's prefix.
Subject find_subject(const Context& context, const std::string& target);

} // namespace ompiup::install
