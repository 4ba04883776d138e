#pragma once

#include "base/error.hpp"
#include "store/record.hpp"
#include "store/state.hpp"

#include <variant>

namespace ompiup::install {

// A generation, with what a look at its files has shown. What has not been looked at counts as unusable.
struct Examined : store::Generation {
  bool is_complete = false;      // no file is missing or has another size
  bool has_its_binaries = false; // by content
  Paths hand_made;
  std::string binaries; // the digest of those that it was made with
  os::FileTime built;
};

struct CacheEntry {
  fs::path file;
  std::string key; // with which its name starts
  os::FileTime stored;
};

// All that is on disk and bears on one install.
struct Installed {
  store::State state;
  std::optional<Examined> live;
  std::vector<Examined> shelved;           // newest first
  std::optional<plan::Plan> built_by_hand; // of a tree at the prefix that ompiup does not know yet
  bool has_own_settings = false;           // which the next generation has to carry over
  Strings missing_libraries;               // of those that ompiup builds
  fs::path archive;                        // that is being imported
  std::optional<CacheEntry> cached;        // a build of this plan for this host as it is today

  // What stands in the way of any command, of replacing the live tree, and of compiling.
  std::vector<Diagnostic> obstacles;
  std::vector<Diagnostic> obstacles_to_change;
  std::vector<Diagnostic> obstacles_to_compile;

  const Examined& generation(int number) const;
};

// What the command and the profile ask for beyond the plan.
struct Wishes {
  bool force = false;
  bool rebuild = false; // the same source, built against today's libraries, which the plan alone does not show
  bool replace = false;
  bool publish = true;
  bool reuse = true;
  bool checks_nodes = false;
  Strings skipped_checks;
};

struct Keep {
  int generation = 0;
  bool was_rolled_back = false; // the plan was, so the generation is of another plan
};
struct PublishShelved {
  int generation = 0;
};
// A new generation with the binaries of this one.
struct ApplySettings {
  int generation = 0;
};
struct Restore {
  fs::path entry;
};
struct Compile {
  bool reuses_objects = true; // those that an earlier build left in the cache
};
struct Refuse {
  std::vector<Diagnostic> causes; // at least one
};

using Action = std::variant<Keep, PublishShelved, ApplySettings, Restore, Compile, Refuse>;

// What an action means for the users of the name.
enum class Effect { none, install, rebuild, republish, fail };

struct Decision {
  Action action;
  Effect effect = Effect::fail;
  Strings reasons;
};

// Every verb that can install prints this value or carries it out, and has no rule of its own. It reads nothing but its
// arguments.
Decision decide(const plan::Plan& plan, const Installed& installed, const Wishes& wishes);

// The error findings, as causes of a refusal.
std::vector<Diagnostic> blockers_in(const Findings& findings);

} // namespace ompiup::install
