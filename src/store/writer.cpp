#include "store/writer.hpp"

#include "os/files.hpp"
#include "os/host.hpp"
#include "os/mounts.hpp"
#include "os/process_table.hpp"
#include "os/signals.hpp"
#include "os/users.hpp"
#include "store/default_module.hpp"
#include "store/discard.hpp"
#include "store/hand_edits.hpp"
#include "store/journal.hpp"
#include "store/module_links.hpp"
#include "store/ownership.hpp"
#include "tree/manifest.hpp"

namespace ompiup::store {
namespace {

void warn_if_in_use(const Generation& live, const Generation* next, Progress& progress) {
  if (next != nullptr && next->binaries_digest() == live.binaries_digest()) {
    return;
  }
  const auto users = os::processes_using(live.path);
  if (users.empty()) {
    return;
  }
  Finding finding{
      .id = "tree-in-use",
      .cause = fmt::format("`{}` is in use on this host; a running job that loads a plug-in late, as for MPI-IO, {}",
                           live.path, next != nullptr ? "gets the other build's" : "will fail"),
      .fix = "next time, change it while no job runs; --no-publish builds ahead, and `publish` then takes an instant"};
  for (const auto& user : users) {
    if (finding.evidence.size() < 5) {
      finding.evidence.push_back(fmt::format("process {} ({})", user.pid, user.name));
    }
  }
  progress.finding(finding);
}

// Only a root that cannot be seen gets this far with another's tree, and only because --prefix named it.
void warn_of_other_owner(const Record& live, const fs::path& root, Progress& progress) {
  if (!live.root.empty() && os::real_path(live.root) != os::real_path(root)) {
    progress.finding({.id = "other-root",
                      .cause = fmt::format("`{}` was installed from the root `{}`, and now belongs to this one",
                                           live.plan.prefix, live.root),
                      .fix = "if that root is still in use, `ompiup rollback` brings its tree back"});
  }
}

void require_writable_prefix(const Slot& slot) {
  if (!slot.is_in_root()) {
    require_writable(slot.prefix().parent_path(), "--prefix, whose parent must be writable too");
  }
}

} // namespace

Writer::Writer(const fs::path& root, const std::string& name, bool wait, Progress& progress, const fs::path& prefix)
    : m_progress(progress), m_modes(root), m_slot(root, name, prefix) {
  require_writable(root, "--root");
  lock(m_slot.lock_file(), wait);
  m_slot = Slot(root, name, prefix);
  if (!m_slot.is_in_root()) {
    // Another name, or another root, may be after the same directory.
    require_writable_prefix(m_slot);
    lock(m_slot.shelf().parent_path() / (m_slot.prefix().filename().string() + ".lock"), wait);
  }
  require_ownership(m_slot);
  if (os::is_present(m_slot.journal_file())) {
    progress.note("recover", "finishing the interrupted publishing of " + name);
    finish_publishing(m_slot);
  }
  if (os::is_present(m_slot.removal_file())) {
    progress.note("recover", "finishing the interrupted removal of " + name);
    finish_removal(m_slot, progress);
  }
  sweep_shelf(m_slot, progress);
  m_slot = Slot(root, name, prefix);
}

void Writer::lock(const fs::path& file, bool wait) {
  m_locks.push_back(take_lock(file, m_slot.name(), wait, m_progress));
}

std::unique_ptr<os::TemporaryDirectory> Writer::make_stage() const {
  return std::make_unique<os::TemporaryDirectory>(m_slot.shelf(), k_staging_stem);
}

void Writer::stamp(Record& record, bool awaits_publish) {
  auto state = m_slot.state();
  const auto shelved = m_slot.shelved_numbers();
  const auto live = m_slot.live();
  state.last_generation =
      1 + std::max({state.last_generation, shelved.empty() ? 0 : shelved.front(), live ? live->number() : 0});
  if (awaits_publish) {
    state.awaiting = state.last_generation;
  }
  fs::create_directories(m_slot.home());
  state.write(m_slot.state_file());
  reload();
  record.generation = state.last_generation;
  record.created = os::utc_time(std::time(nullptr));
  record.created_by = fmt::format("{} on {}", os::user_name(), os::host_name());
  mark_owner(record, m_slot.root());
}

Generation Writer::shelve(const fs::path& tree, Record record, bool awaits_publish) {
  stamp(record, awaits_publish);
  record.write(tree);
  set_modes(tree, record);
  os::sync_tree(tree);
  fs::rename(tree, m_slot.shelved(record.generation));
  os::sync_directory(m_slot.shelf());
  return {.path = m_slot.shelved(record.generation), .record = record};
}

void Writer::adopt(const fs::path& draft, Record record) {
  stamp(record, false);
  record.write(draft);
  os::sync_tree(draft);
  fs::rename(draft / tree::k_metadata, m_slot.prefix() / tree::k_metadata);
  os::sync_directory(m_slot.prefix());
}

void Writer::switch_to(const Generation& generation, State next) {
  const auto& plan = generation.record.plan;
  const auto live = m_slot.live();
  m_slot.require_own_prefix();
  check_module_links(module_links(plan), live ? module_links(live->record.plan) : ModuleLinks{});
  os::require_no_mounts(m_slot.prefix());
  os::require_no_mounts(generation.path);
  if (live) {
    warn_of_other_owner(live->record, m_slot.root(), m_progress);
    for (const auto& finding : keep_hand_edits(m_slot, *live, generation)) {
      m_progress.finding(finding);
    }
    warn_if_in_use(*live, &generation, m_progress);
  }
  const bool is_first = !live || (live->record.status == Record::Status::adopted && m_slot.state().incoming == 0);
  next.incoming = generation.number();
  next.outgoing = live ? live->number() : 0;
  next.becomes_default =
      is_first ? deserves_default(m_slot.root(), plan) : is_default(live->record.plan.modules) && plan.modules.exist();
  os::throw_if_interrupted();
  publish_by_journal(m_slot, next);
  reload();
}

void Writer::publish(const Generation& generation, std::optional<int> keep) {
  auto next = m_slot.state();
  next.keep = keep.value_or(next.keep);
  if (next.awaiting == generation.number()) {
    next.awaiting = 0;
  }
  next.accept(generation.record.plan);
  std::erase(next.rejected_binaries, generation.binaries_digest());
  std::erase(next.history, generation.number());
  if (const auto live = m_slot.live()) {
    next.accept(live->record.plan); // a rollback between two builds of one plan has rejected it
    next.history.push_back(live->number());
  }
  std::erase_if(next.history,
                [&](int number) { return number != next.history.back() && !os::is_dir(m_slot.shelved(number)); });
  switch_to(generation, next);
}

Generation Writer::roll_back() {
  auto next = m_slot.state();
  std::erase_if(next.history, [&](int number) { return !os::is_dir(m_slot.shelved(number)); });
  const auto live = m_slot.live();
  if (!live || next.history.empty()) {
    throw Error(
        ExitCode::failure, "no-previous-generation",
        fmt::format("`{}` has no earlier generation to go back to", m_slot.name()),
        fmt::format("`ompiup show {0}` lists its generations, and `ompiup publish {0}@N` makes any of them live",
                    m_slot.name()));
  }
  const auto previous = m_slot.generation(next.history.back());
  next.history.pop_back();
  next.accept(previous.record.plan);
  // Where the binaries differ, no change of settings may bring them back either.
  append_unique(next.rejected_binaries, live->binaries_digest());
  std::erase(next.rejected_binaries, previous.binaries_digest());
  const auto& plan = live->record.plan;
  const bool is_same_build =
      plan.build.key == previous.record.plan.build.key || live->binaries_digest() == previous.binaries_digest();
  append_unique(next.rejected, is_same_build ? plan.key() : plan.build.key);
  switch_to(previous, next);
  return m_slot.generation(previous.number());
}

void Writer::restore_state(const Generation& generation) {
  const auto& owner = generation.record.root;
  if (!m_slot.is_in_root() && !os::is_present(m_slot.state_file()) &&
      (owner.empty() || owner == os::real_path(m_slot.root()))) {
    auto state = m_slot.state();
    state.last_generation = generation.number();
    fs::create_directories(m_slot.home());
    state.write(m_slot.state_file());
  }
}

void Writer::remove() {
  if (const auto live = m_slot.live()) {
    warn_if_in_use(*live, nullptr, m_progress);
    for (const auto& link : module_links(live->record.plan)) {
      if (link.is_replaced()) {
        m_progress.finding({.id = "hand-edit",
                            .cause = fmt::format("`{}` is no longer ompiup's link, so it stays", link.path),
                            .fix = "delete it yourself"});
      }
    }
  }
  remove_by_journal(m_slot, m_progress);
}

std::vector<Generation> Writer::prune(const std::vector<Generation>& generations) {
  std::vector<Generation> pruned;
  for (const auto& generation : generations) {
    try {
      discard(m_slot, generation, m_progress);
      pruned.push_back(generation);
    } catch (const std::exception& exception) {
      m_progress.finding(as_warning(exception));
    }
  }
  return pruned;
}

void require_changeable(const Slot& slot) {
  require_writable(slot.root(), "--root");
  require_writable_prefix(slot);
  require_ownership(slot);
}

Slot settled_slot(const fs::path& root, const std::string& name, Progress& progress) {
  // A running change takes milliseconds from its journal to its swap, so a short wait nearly always sees it through.
  for (int tries = 0; tries < 40; ++tries) {
    const Slot slot(root, name);
    if (!slot.has_unfinished_change() || !os::can_write_in(slot.home())) {
      break;
    }
    try {
      const Writer finisher(root, name, false, progress);
      break;
    } catch (const std::exception& exception) {
      if (diagnose_exception(exception).code != ExitCode::busy) {
        progress.finding(as_warning(exception));
        break;
      }
    }
    os::sleep_interruptibly(std::chrono::milliseconds(25));
  }
  return {root, name};
}

} // namespace ompiup::store
