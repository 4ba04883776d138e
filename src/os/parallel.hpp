#pragma once

#include <cstddef>
#include <functional>
#include <future>

namespace ompiup::os {

// Calls `work` with 0 to count - 1, started in that order, on up to `threads` threads. After an exception or an
// interrupt nothing more is started, and it is thrown here.
void for_each_index(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

// Starts `work` on a thread, or leaves it for get() where `ulimit -u` allows no more.
template <typename... Work> auto start_task(Work&&... work) {
  return std::async(std::launch::async | std::launch::deferred, std::forward<Work>(work)...);
}

// A thread otherwise reserves 72 MB of address space, which login nodes limit.
void make_threads_frugal();

} // namespace ompiup::os
