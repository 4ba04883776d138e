#pragma once

#include "install/compile.hpp"

namespace ompiup::remote {

// The directory in shared storage through which a build goes to a compute node and comes back. It holds all that the
// node needs, this program included, so the node needs no network and never writes the root.
class BuildJob {
public:
  explicit BuildJob(fs::path directory) : m_directory(std::move(directory)) {}
  // The same for every run that wants the same binaries.
  static BuildJob of(const install::PlannedInstall& planned, bool plain);

  // What the jobs in `directory` are building, whose libraries must stay.
  static std::vector<plan::Build> builds_in(const fs::path& directory);

  std::string name() const { return m_directory.filename().string(); }
  const fs::path& directory() const { return m_directory; }
  fs::path script() const { return m_directory / "job.sh"; }
  fs::path result() const { return m_directory / "result.tar.zst"; }
  fs::path output() const { return m_directory / "output.log"; }

  // On the login node. Replaces whatever an earlier job left. `program` is a copy of ompiup, to be linked if it can be.
  void prepare(const install::PlannedInstall& planned, source::Source& source, const install::CompileOptions& options,
               const fs::path& program) const;
  std::string phase() const;
  std::optional<Diagnostic> failure() const;

  // On the compute node. Leaves the result or the failure.
  ExitCode run(const install::Context& context) const;
  void note_phase(const std::string& phase) const;

private:
  void build(const install::Context& context) const;

  fs::path m_directory;
};

} // namespace ompiup::remote
