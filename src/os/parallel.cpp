#include "os/parallel.hpp"

#include "os/signals.hpp"

#include <atomic>
#include <future>
#include <vector>

namespace ompiup::os {

void for_each_index(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next{0};
  const auto take_turns = [&] {
    try {
      for (auto index = next++; index < count; index = next++) {
        throw_if_interrupted();
        work(index);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers;
  while (workers.size() < std::min(count, static_cast<std::size_t>(std::max(1, threads)))) {
    workers.push_back(std::async(std::launch::async, take_turns));
  }
  for (auto& worker : workers) {
    worker.get();
  }
}

} // namespace ompiup::os
