#include "store/writer.hpp"

#include "os/files.hpp"
#include "os/host.hpp"
#include "os/process_table.hpp"
#include "os/signals.hpp"
#include "os/users.hpp"
#include "store/discard.hpp"
#include "store/hand_edits.hpp"
#include "store/journal.hpp"
#include "store/module_links.hpp"
#include "store/retention.hpp"
#include "tree/manifest.hpp"

namespace ompiup::store {
namespace {

void warn_if_in_use(const Generation& live, const plan::Plan* next, Progress& progress) {
  const auto users = next != nullptr && next->build.key == live.record.plan.build.key ? std::vector<os::ProcessEntry>{}
                                                                                      : os::processes_using(live.path);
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

void stamp(Record& record, int number) {
  record.generation = number;
  record.created = os::utc_time(std::time(nullptr));
  record.created_by = fmt::format("{} on {}", os::user_name(), os::host_name());
}

} // namespace

Writer::Writer(const fs::path& root, const std::string& name, bool wait, Progress& progress, const fs::path& prefix)
    : m_progress(progress), m_modes(root), m_slot(root, name, prefix) {
  require_writable(root, "--root");
  lock(root / ".store/.locks" / name, wait);
  m_slot = Slot(root, name, prefix);
  if (!m_slot.is_in_root()) {
    // Another name, or another root, may be after the same directory.
    require_writable(m_slot.prefix().parent_path(), "--prefix, whose parent must be writable too");
    lock(m_slot.shelf().parent_path() / (m_slot.prefix().filename().string() + ".lock"), wait);
  }
  refuse_if_copied();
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

// A copy's records still name the original's prefix and module files, which a change would then act on.
void Writer::refuse_if_copied() const {
  const auto live = m_slot.live();
  if (live && os::is_present(live->record.plan.prefix) && live->tree().is_relocated()) {
    throw Error(ExitCode::failure, "copied-root",
                fmt::format("`{}` is a copy of the install at `{}`, and changing it would change that one's module",
                            live->path, live->record.plan.prefix),
                "work on the original root, or install afresh in an empty one");
  }
}

int Writer::next_number(bool awaits_publish) {
  auto state = m_slot.state();
  const auto shelved = m_slot.shelved_numbers();
  const auto live = m_slot.live();
  state.last_generation =
      1 + std::max({state.last_generation, shelved.empty() ? 0 : shelved.front(), live ? live->number() : 0});
  state.awaiting = awaits_publish ? state.last_generation : state.awaiting;
  fs::create_directories(m_slot.home());
  state.write(m_slot.state_file());
  reload();
  return state.last_generation;
}

Generation Writer::shelve(const fs::path& tree, Record record, bool awaits_publish) {
  stamp(record, next_number(awaits_publish));
  record.write(tree);
  set_modes(tree, record);
  os::sync_tree(tree);
  fs::rename(tree, m_slot.shelved(record.generation));
  os::sync_directory(m_slot.shelf());
  return {.path = m_slot.shelved(record.generation), .record = record};
}

void Writer::adopt(const fs::path& draft, Record record) {
  stamp(record, next_number(false));
  record.write(draft);
  os::sync_tree(draft);
  fs::rename(draft / tree::k_metadata, m_slot.prefix() / tree::k_metadata);
  os::sync_directory(m_slot.prefix());
}

void Writer::switch_to(const Generation& generation, State next) {
  const auto& plan = generation.record.plan;
  const auto live = m_slot.live();
  m_slot.require_own_prefix();
  check_module_links(plan, live ? &live->record.plan : nullptr);
  if (live) {
    for (const auto& finding : keep_hand_edits(m_slot, *live, generation)) {
      m_progress.finding(finding);
    }
    warn_if_in_use(*live, &plan, m_progress);
  }
  const bool is_first = !live || (live->record.status == Record::Status::adopted && m_slot.state().incoming == 0);
  next.incoming = generation.number();
  next.outgoing = live ? live->number() : 0;
  next.becomes_default =
      is_first ? deserves_default(m_slot.root(), plan) : is_default(live->record.plan) && !module_links(plan).empty();
  os::throw_if_interrupted();
  publish_by_journal(m_slot, next);
  reload();
}

void Writer::publish(const Generation& generation, std::optional<int> keep) {
  auto next = m_slot.state();
  next.keep = keep.value_or(next.keep);
  next.awaiting = next.awaiting == generation.number() ? 0 : next.awaiting;
  std::erase(next.rejected, generation.record.plan.build.key);
  std::erase(next.history, generation.number());
  std::erase(next.rejected, generation.record.plan.key());
  if (const auto live = m_slot.live()) {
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
  // Where the binaries differ, no change of settings may bring them back either.
  const auto& plan = live->record.plan;
  append_unique(next.rejected, plan.build.key == previous.record.plan.build.key ? plan.key() : plan.build.key);
  switch_to(previous, next);
  return m_slot.generation(previous.number());
}

void Writer::remove() {
  if (const auto live = m_slot.live()) {
    warn_if_in_use(*live, nullptr, m_progress);
    for (const auto& link : module_links(live->record.plan)) {
      if (os::is_present(link.path) && !link.is_in_place()) {
        m_progress.finding({.id = "hand-edit",
                            .cause = fmt::format("`{}` is no longer ompiup's link, so it stays", link.path),
                            .fix = "delete it yourself"});
      }
    }
  }
  remove_by_journal(m_slot, m_progress);
}

std::vector<Generation> Writer::prune(std::optional<int> keep, int spared, bool dry_run) {
  Findings problems;
  std::vector<Generation> pruned;
  for (const auto& generation :
       surplus(m_slot.shelved_generations(problems), m_slot.state(), keep.value_or(m_slot.state().keep), spared)) {
    try {
      if (!os::processes_using(generation.path).empty()) {
        m_progress.note("keep", generation.label() + " is in use on this host, so it stays for now");
        continue;
      }
      hand_made_files(generation);
      if (!dry_run) {
        discard(m_slot, generation, m_progress);
      }
      pruned.push_back(generation);
    } catch (const std::exception& exception) {
      problems.push_back(as_warning(exception));
    }
  }
  for (const auto& problem : problems) {
    m_progress.finding(problem);
  }
  return pruned;
}

Slot settled_slot(const fs::path& root, const std::string& name, Progress& progress, const fs::path& prefix) {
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
  return {root, name, prefix};
}

} // namespace ompiup::store
