#pragma once

#include "base/error.hpp"
#include "os/process.hpp"
#include "profile/profile.hpp"

namespace ompiup::slurm {

using JobId = std::int64_t;

struct Job {
  JobId id = 0;
  std::string cluster; // empty for the local one; outside a federation, each counts its own ids
  std::string name;
  std::string state; // as squeue spells it
  std::string place; // its node, or why it waits

  bool has_ended() const;
  // Slurm accepts some jobs that their partition or QOS will never let run.
  bool can_never_start() const;
  // Without slurmdbd, Slurm 23.11 and 24.05 may call a sound job's account invalid until backfill starts it.
  bool may_be_misjudged() const { return place == "(InvalidAccount)"; }
};

// Slurm's commands, for this user. A failure throws with what Slurm said, and tells a controller that is down from a
// request that was rejected.
class Client {
public:
  Client(profile::SlurmSettings settings, const os::Environment& environment);

  const profile::SlurmSettings& settings() const { return m_settings; }
  // The program with the profile's partition, account, QOS, time limit and arguments, which all come after `own`.
  os::Command request(const std::string& program, const Strings& own, const std::string& default_time) const;

  Job submit(const std::string& name, const fs::path& script, int processors) const;
  // All of them in one question, with those that ended in the last minutes. It needs no accounting.
  std::vector<Job> jobs_on(const std::string& clusters) const;
  // The same for the clusters that `submit` may choose.
  std::vector<Job> jobs() const { return jobs_on(m_clusters); }
  // Also after an interrupt. It throws nothing.
  void cancel(const std::vector<Job>& jobs) const;
  // Of the smallest node of the partition.
  int processors_per_node() const;
  Strings nodes_of_partition() const;

private:
  // What sinfo prints in `format` for each of its groups of the partition's nodes.
  Strings ask_about_partition(const std::string& format) const;
  std::string ask(const Strings& arguments) const;

  profile::SlurmSettings m_settings;
  os::Environment m_environment;
  std::string m_clusters; // as sbatch's --clusters takes them
};

// The caller's, without a surrounding job's variables, which would shape a new job or step, and without the user's
// formats, which would change squeue's answers.
os::Environment command_environment(const os::Environment& caller);
Diagnostic command_failure(const std::string& program, const os::Outcome& outcome);
// Why a job that ended left no result. With no state, Slurm has forgotten it.
Diagnostic job_failure(const Job& job);

} // namespace ompiup::slurm
