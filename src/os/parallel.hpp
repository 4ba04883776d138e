#pragma once

#include <cstddef>
#include <functional>

namespace ompiup::os {

// Calls `work` with 0 to count - 1, started in that order, on up to `threads` threads. After an exception or an
// interrupt nothing more is started, and it is thrown here.
void for_each_index(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

} // namespace ompiup::os
