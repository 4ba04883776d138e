#pragma once

#include "deploy/context.hpp"
#include "inspect/compare.hpp"
#include "modules/usage.hpp"
#include "store/slot.hpp"
#include "verify/verify.hpp"

namespace ompiup::deploy {

// NAME, or NAME@N.
struct Reference {
  std::string name;
  std::optional<int> generation;

  static Reference parse(const std::string& text);
  // Throws if it names one generation.
  static std::string whole_name(const std::string& text);
};

// Throws, with the nearest name, if nothing is installed under `name`.
store::Slot find_slot(const Context& context, const std::string& name);
// For a bare name, the live one.
store::Generation find_generation(const Context& context, const Reference& reference);
// Every name that can be read; the rest get a warning.
std::vector<store::Slot> all_slots(const Context& context);

Strings published_names(const Context& context);

// With the site's modules that it was built with. Those that will not load get a warning.
modules::Usage usage_of(const Context& context, const store::Generation& generation);

// Any Open MPI, with its record if it has one.
struct Subject {
  inspect::Tree tree;
  std::optional<store::Record> record;

  // Null unless ompiup built it.
  const plan::Plan* plan() const {
    return record && record->status != store::Record::Status::adopted ? &record->plan : nullptr;
  }
};

// `target` is NAME, NAME@N or the path of any Open MPI's prefix.
Subject find_subject(const Context& context, const std::string& target);

inline fs::path node_check_directory(const fs::path& root) { return root / ".store/.checks"; }

struct VerifyOptions {
  Strings skipped;
  int nodes = 0;
  std::string partition;
  std::string hostfile;
};

verify::Report verify_install(const Context& context, const std::string& target, const VerifyOptions& options);

std::vector<inspect::Comparison> compare_installs(const Context& context, const Reference& first,
                                                  const Reference& second);

} // namespace ompiup::deploy
