#include "store/journal.hpp"

#include "os/files.hpp"
#include "os/signals.hpp"
#include "os/tree.hpp"
#include "store/default_module.hpp"
#include "store/module_links.hpp"

#include <boost/filesystem/exception.hpp>

namespace ompiup::store {
namespace {

void swap_in(const fs::path& incoming, const fs::path& prefix, const fs::path& aside) {
  // Moving the live tree away first would leave a moment in which a starting job finds no MPI.
  if (os::try_exchange(incoming, prefix)) {
    return;
  }
  const os::SignalsBlocked undisturbed;
  fs::rename(prefix, aside);
  try {
    fs::rename(incoming, prefix);
  } catch (const fs::filesystem_error&) {
    fs::rename(aside, prefix);
    throw;
  }
}

void bring_live(const Slot& slot, const State& next) {
  const auto live = slot.live();
  if (live && live->number() == next.incoming) {
    return;
  }
  const auto incoming = slot.shelved(next.incoming);
  try {
    if (live) {
      const auto record = Record::read(incoming);
      const auto& old = live->record.plan;
      if (!record.plan.modules.exist() || record.plan.modules.path() != old.modules.path()) {
        withdraw_default(slot.root(), old.modules);
        mark_hidden(slot.root(), old.modules, false);
      }
      remove_module_links(module_links(old), module_links(record.plan));
      swap_in(incoming, slot.prefix(), slot.shelved(next.outgoing));
    } else {
      fs::rename(incoming, slot.prefix());
    }
  } catch (const std::exception&) {
    // Nothing was swapped, so give the change up rather than have every later command fail on it.
    if (next.outgoing == 0 || has_metadata(slot.prefix())) {
      fs::remove(slot.journal_file());
    }
    if (live) {
      make_module_links(module_links(live->record.plan));
    }
    throw;
  }
}

} // namespace

void publish_by_journal(const Slot& slot, const State& next) {
  next.write(slot.journal_file());
  finish_publishing(slot);
}

void finish_publishing(const Slot& slot) {
  const auto next = State::read(slot.journal_file());
  bring_live(slot, next);
  if (os::is_present(slot.shelved(next.incoming))) {
    fs::rename(slot.shelved(next.incoming), slot.shelved(next.outgoing));
  }
  os::sync_directory(slot.prefix().parent_path());
  os::sync_directory(slot.shelf());

  const auto plan = Record::read(slot.prefix()).plan;
  try {
    make_module_links(module_links(plan));
    mark_hidden(slot.root(), plan.modules, plan.modules.hidden);
    if (next.becomes_default) {
      make_default_if_none(slot.root(), plan.modules);
    }
  } catch (const std::exception& exception) {
    auto problem = diagnose_exception(exception);
    problem.message = fmt::format("{}@{} is live, but its module is not in place yet: {}", slot.name(), next.incoming,
                                  problem.message);
    throw Error(problem);
  }
  fs::rename(slot.journal_file(), slot.state_file());
  os::sync_directory(slot.home());
}

} // namespace ompiup::store
