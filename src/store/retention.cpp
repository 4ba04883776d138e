#include "store/retention.hpp"

#include "os/mounts.hpp"
#include "os/process_table.hpp"
#include "store/hand_edits.hpp"

namespace ompiup::store {
namespace {

bool is_safe_to_delete(const Generation& generation, Progress& progress) {
  if (!os::processes_using(generation.path).empty()) {
    progress.note("keep", generation.label() + " is in use on this host, so it stays for now");
    return false;
  }
  try {
    os::require_no_mounts(generation.path);
    hand_made_files(generation); // throws if ompiup's files cannot be told from others'
    return true;
  } catch (const std::exception& exception) {
    progress.finding(as_warning(exception));
    return false;
  }
}

} // namespace

std::vector<Generation> surplus(const Contents& contents, int keep, int spared, Progress& progress) {
  for (const auto& problem : contents.unreadable) {
    progress.finding(problem);
  }
  const auto& state = contents.state;
  auto shelved = contents.shelved;
  std::erase_if(shelved, [&](const Generation& each) {
    return each.record.status == Record::Status::adopted || each.number() == state.awaiting || each.number() == spared;
  });
  std::ranges::stable_sort(shelved, {}, [&](const Generation& each) {
    return std::find(state.history.rbegin(), state.history.rend(), each.number()) - state.history.rbegin();
  });
  shelved.erase(shelved.begin(), shelved.begin() + std::min<std::ptrdiff_t>(keep, std::ssize(shelved)));
  std::erase_if(shelved, [&](const Generation& each) { return !is_safe_to_delete(each, progress); });
  return shelved;
}

} // namespace ompiup::store
