#pragma once

#include "base/finding.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace ompiup {

enum class Unit { steps, bytes };

// Where long work says what it is doing. This base class ignores everything.
class Progress {
public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  virtual ~Progress() = default;

  virtual void note(std::string_view /*label*/, const std::string& /*text*/) {}
  virtual void finding(const Finding& /*finding*/) {}
  virtual void tool_output(std::string_view /*line*/) {}

  // The state of several things at once, each named by its first cell. It replaces the last table.
  virtual void table(const std::vector<std::vector<std::string>>& /*rows*/) {}

  virtual void begin(std::string_view /*label*/, Unit /*unit*/) {}
  // `total` may be an estimate, or 0 when unknown.
  virtual void advance(std::uint64_t /*done*/, std::uint64_t /*total*/) {}
  virtual void end(bool /*succeeded*/) {}
};

// One progress bar. It ends as failed unless finish() was called.
class Activity {
public:
  Activity(Progress& progress, std::string_view label, Unit unit = Unit::steps) : m_progress(progress) {
    progress.begin(label, unit);
  }
  Activity(const Activity&) = delete;
  Activity& operator=(const Activity&) = delete;
  ~Activity() { m_progress.end(m_finished); }

  void advance(std::uint64_t done, std::uint64_t total) { m_progress.advance(done, total); }
  void finish() { m_finished = true; }

private:
  Progress& m_progress;
  bool m_finished = false;
};

} // namespace ompiup
