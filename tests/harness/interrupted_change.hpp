#pragma once

#include "harness/sandbox.hpp"
#include "harness/tracer.hpp"

namespace ompiup::test {

// One command that changes the toy install `4.1.4`, to be cut short over and over from the same starting point.
class InterruptedChange {
public:
  // `name` is install, reinstall, rollback, remove, gc or adopt. All that it changes lies in `watched`.
  InterruptedChange(Sandbox& box, const std::string& name, fs::path watched);

  const std::vector<DiskStep>& steps() const { return m_steps; }
  Trace run_again(const std::function<bool(std::size_t)>& proceed) const;

  // Without any command's help: the name holds the old tree or the new one, whole, and no module leads nowhere.
  void check_whole() const;
  // The same command, given again, reaches the end state and leaves no litter.
  void check_recovers() const;
  bool has_prefix() const { return os::is_present(m_prefix); }

private:
  using Content = std::map<std::string, std::string>;

  void prepare(const std::string& name);
  Content content() const;

  Sandbox& m_box;
  fs::path m_watched;
  fs::path m_prefix;
  Strings m_arguments;
  std::vector<DiskStep> m_steps;
  Content m_before;
  Content m_after;
};

} // namespace ompiup::test
