#include "store/retention.hpp"

namespace ompiup::store {

std::vector<Generation> surplus(std::vector<Generation> shelved, const State& state, int keep, int spared) {
  std::erase_if(shelved, [&](const Generation& each) {
    return each.record.status == Record::Status::adopted || each.number() == state.awaiting || each.number() == spared;
  });
  std::ranges::stable_sort(shelved, {}, [&](const Generation& each) {
    return std::find(state.history.rbegin(), state.history.rend(), each.number()) - state.history.rbegin();
  });
  shelved.erase(shelved.begin(), shelved.begin() + std::min<std::ptrdiff_t>(keep, std::ssize(shelved)));
  return shelved;
}

} // namespace ompiup::store
