#include "build/fast/head_start.hpp"

#include "os/parallel.hpp"

#include <utility>

namespace ompiup::build {

HeadStart::~HeadStart() {
  m_stop = true;
  if (m_last.valid()) {
    m_last.wait();
  }
}

void HeadStart::read(std::string_view line) {
  if (const auto library = m_recipe.library_configured.capture(line); !library.empty()) {
    m_configured = library;
  } else if (!m_configured.empty() && m_recipe.next_library.found_in(line)) {
    m_last = os::start_task([this, earlier = m_last, ready = std::exchange(m_configured, {})] {
      if (earlier.valid()) {
        earlier.wait();
      }
      if (!m_stop) {
        m_work(ready, m_stop);
      }
    });
  }
}

} // namespace ompiup::build
