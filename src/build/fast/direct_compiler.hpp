#pragma once

#include "build/fast/object_shelf.hpp"
#include "build/fast/preamble.hpp"
#include "os/files.hpp"

#include <atomic>
#include <mutex>

namespace ompiup::build {

// Runs compiles without make or libtool, across all directories at once. One that fails is left for make, which
// runs it the stock way and reports it.
class DirectCompiler {
public:
  struct Run {
    int jobs = 1;
    bool precompile_headers = false;
    const std::atomic<bool>* stop = nullptr; // once true, nothing more is started
    Activity* activity = nullptr;
  };

  DirectCompiler(os::Environment environment, fs::path scratch, const fs::path& log);

  void compile(const std::vector<const Compilation*>& compilations, const Run& run);
  void add(Compiled compiled);
  // Discards the objects that `is_doubtful` picks, so that make compiles them again. Returns whether there were any.
  bool undo(const std::function<bool(const Compiled&)>& is_doubtful);

  const std::vector<Compiled>& done() const { return m_done; }
  void log_totals();

private:
  struct SharedHeader;

  std::optional<Strings> run_compiler(const Compilation& compilation, const Strings& arguments);
  void precompile(SharedHeader& header);
  void compile_one(const Compilation& compilation, SharedHeader* header);

  os::Environment m_environment;
  fs::path m_scratch;
  std::atomic<int> m_next_file{0};

  std::mutex m_mutex;
  os::OutputFile m_log;
  std::vector<Compiled> m_done;
  double m_processor_seconds = 0;
};

} // namespace ompiup::build
