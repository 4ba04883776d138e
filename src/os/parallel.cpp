#include "os/parallel.hpp"

#include "os/signals.hpp"

#include <atomic>
#include <malloc.h>
#include <pthread.h>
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
    workers.push_back(start_task(take_turns));
  }
  for (auto& worker : workers) {
    worker.get();
  }
}

void make_threads_frugal() {
  mallopt(M_ARENA_MAX, 1);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{2} << 20);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

} // namespace ompiup::os
