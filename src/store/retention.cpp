#include "store/retention.hpp"

namespace ompiup::store {

std::vector<Generation> surplus(std::vector<Generation> shelved, const State& state, int live, int keep, int spared) {
  const auto awaiting = std::ranges::find_if(shelved, [&](const Generation& each) {
    return each.record.status == Record::Status::checked && each.number() > live &&
           !contains(state.history, each.number()) && !contains(state.rejected, each.record.plan.key());
  });
  const int awaiting_number = awaiting == shelved.end() ? 0 : awaiting->number();
  std::erase_if(shelved, [&](const Generation& each) {
    return each.record.status == Record::Status::adopted || each.number() == awaiting_number || each.number() == spared;
  });
  std::ranges::stable_sort(shelved, {}, [&](const Generation& each) {
    return std::find(state.history.rbegin(), state.history.rend(), each.number()) - state.history.rbegin();
  });
  shelved.erase(shelved.begin(), shelved.begin() + std::min<std::ptrdiff_t>(keep, std::ssize(shelved)));
  return shelved;
}

} // namespace ompiup::store
