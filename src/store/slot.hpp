#pragma once

#include "base/error.hpp"
#include "store/record.hpp"
#include "store/state.hpp"

namespace ompiup::store {

// All that one name holds.
struct Contents {
  State state;
  std::optional<Generation> live;
  std::vector<Generation> shelved; // newest first
  Findings unreadable;             // about the shelved ones that are left out

  std::vector<Generation> generations() const; // live or not, newest first
};

// One name in a root: where its things lie, and reading them. Changes go through a Writer.
class Slot {
public:
  // `prefix` serves only for a name that has none yet.
  Slot(fs::path root, std::string name, const fs::path& prefix = {});

  const fs::path& root() const { return m_root; }
  const std::string& name() const { return m_name; }
  const State& state() const { return m_state; }

  fs::path prefix() const { return m_state.prefix.empty() ? m_root / m_name : m_state.prefix; }
  bool is_in_root() const { return m_state.prefix.empty(); }
  fs::path home() const { return m_root / ".store" / m_name; }
  // On the prefix's file system.
  fs::path shelf() const;
  fs::path shelved(int generation) const { return shelf() / std::to_string(generation); }
  fs::path state_file() const { return home() / "state.json"; }
  fs::path journal_file() const { return home() / "publishing.json"; }
  fs::path removal_file() const { return home() / "removing.json"; }
  fs::path lock_file() const { return m_root / ".store/.locks" / m_name; }
  bool has_unfinished_change() const;
  // Whether it has had trees outside the root, and none can be seen now, as when their file system is not mounted.
  bool is_out_of_sight() const;

  // As it will be once a change that was cut short is finished, so that a dry run need not finish it.
  Contents contents() const;

  // Null also where another name's tree is at the prefix, for which require_own_prefix throws.
  std::optional<Generation> live() const;
  void require_own_prefix() const;
  std::vector<int> shelved_numbers() const; // newest first
  // Those that cannot be read are reported in `problems`, and left out.
  std::vector<Generation> shelved_generations(Findings& problems) const;
  // Live or not. Throws if there is none.
  Generation generation(int number) const;

private:
  fs::path m_root;
  std::string m_name;
  State m_state;
};

// Every name that has a generation, or may have one.
Strings installed_names(const fs::path& root);
// Whether that directory of the root holds the record of another name, as `cp -a` leaves it. A tree with a damaged
// record counts as an install, so that the damage is reported.
bool is_copied_tree(const fs::path& root, const std::string& name);

Finding as_warning(const std::exception& exception);

} // namespace ompiup::store
