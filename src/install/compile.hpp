#pragma once

#include "cache/fingerprint.hpp"
#include "install/planning.hpp"

namespace ompiup::install {

// The wall time of each phase of one install.
class PhaseTimes {
public:
  template <typename Work> void time(const std::string& phase, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const auto elapsed =
        std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    m_seconds[phase] += static_cast<double>(elapsed.count()) / 1000;
  }

  void add(const PhaseTimes& other) {
    for (const auto& [phase, seconds] : other.m_seconds) {
      m_seconds[phase] += seconds;
    }
  }

  const std::map<std::string, double>& seconds() const { return m_seconds; }

private:
  std::map<std::string, double> m_seconds;
};

int jobs_for(const profile::Profile& profile);
fs::path logs_directory(const fs::path& cache);

struct CompileOptions {
  fs::path stage;
  bool plain = false;
  std::optional<cache::Fingerprint> host; // its fingerprint; without one, no object is cached
  bool reuse_objects = false;
  Progress* progress = nullptr; // in place of the context's
};

// Stands in for compile(), and leaves the tree at its last argument.
using CompileElsewhere =
    std::function<void(const PlannedInstall&, source::Source&, const CompileOptions&, const fs::path&)>;

// Builds the plan in scratch space and installs it below the stage. Gives the staged tree, with the logs in it.
// The logs of a failed build stay in the cache.
fs::path compile(const Context& context, const PlannedInstall& planned, source::Source& source,
                 const CompileOptions& options, PhaseTimes& times);

} // namespace ompiup::install
