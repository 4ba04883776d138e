#pragma once

#include "base/progress.hpp"
#include "os/lock.hpp"
#include "os/tree.hpp"
#include "store/shared_root.hpp"
#include "store/slot.hpp"

namespace ompiup::store {

// The right to change one name. It holds that name's lock, and starts by finishing what a killed run left.
class Writer {
public:
  // Waits for the lock, or throws ExitCode::busy. `prefix` serves only for a name that has none yet.
  Writer(const fs::path& root, const std::string& name, bool wait, Progress& progress, const fs::path& prefix = {});

  const Slot& slot() const { return m_slot; }

  // A directory on the prefix's file system in which to put a tree together.
  std::unique_ptr<os::TemporaryDirectory> make_stage() const;
  void set_modes(const fs::path& tree, const Record& record) const {
    m_modes.apply_to_tree(tree, record.carried_files);
  }
  // Makes `tree`, which is in a stage, the next generation. It is not live yet.
  Generation shelve(const fs::path& tree, Record record, bool awaits_publish);
  // Makes the tree that was built by hand at the prefix the live generation. `draft` holds its metadata.
  void adopt(const fs::path& draft, Record record);

  // The name remembers `keep`, so that a later command without the profile does not prune more.
  void publish(const Generation& generation, std::optional<int> keep = std::nullopt);
  // Gives the generation that is now live.
  Generation roll_back();
  // A root that was made anew learns again of a generation that it has at another prefix.
  void restore_state(const Generation& generation);
  void remove();
  // Deletes these shelved generations, and gives those that went. The others get a warning.
  std::vector<Generation> prune(const std::vector<Generation>& generations);

private:
  void lock(const fs::path& file, bool wait);
  void reload() { m_slot = Slot(m_slot.root(), m_slot.name(), m_slot.prefix()); }

  void stamp(Record& record, bool awaits_publish);
  void switch_to(const Generation& generation, State next);

  Progress& m_progress;
  SharedModes m_modes;
  std::vector<std::unique_ptr<os::Lock>> m_locks;
  Slot m_slot;
};

// Throws what would stop a Writer from being made, but for a lock that is held. It changes nothing.
void require_changeable(const Slot& slot);

// For commands that only read: finishes a change that a killed run left, if this user may, and gives the slot.
Slot settled_slot(const fs::path& root, const std::string& name, Progress& progress);

} // namespace ompiup::store
