#pragma once

#include "base/error.hpp"
#include "store/record.hpp"
#include "store/state.hpp"

namespace ompiup::store {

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
  bool has_unfinished_change() const;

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

Finding as_warning(const std::exception& exception);

} // namespace ompiup::store
