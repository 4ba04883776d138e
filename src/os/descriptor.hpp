#pragma once

#include <unistd.h>
#include <utility>

namespace ompiup::os {

class Descriptor {
public:
  Descriptor() = default;
  explicit Descriptor(int number) : m_number(number) {}
  Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(m_number, other.m_number);
    return *this;
  }
  ~Descriptor() { close(); }

  int get() const { return m_number; }
  explicit operator bool() const { return m_number >= 0; }

  // NFS reports a full disk or quota only here.
  bool close() { return m_number < 0 || ::close(std::exchange(m_number, -1)) == 0; }

private:
  int m_number = -1;
};

} // namespace ompiup::os
