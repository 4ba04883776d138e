#pragma once

#include "base/error.hpp"
#include "os/scratch.hpp"
#include "tree/tree_info.hpp"
#include "verify/verify.hpp"

namespace ompiup::verify {

struct Verdict {
  tree::CheckResult::Status status;
  std::string detail;
};

inline Verdict pass(std::string detail) { return {tree::CheckResult::Status::pass, std::move(detail)}; }
inline Verdict fail(std::string detail) { return {tree::CheckResult::Status::fail, std::move(detail)}; }
inline Verdict skip(std::string detail) { return {tree::CheckResult::Status::skip, std::move(detail)}; }

constexpr int k_ranks = 4;

// What the ranks of the test job wrote down.
struct JobRecord {
  os::Outcome outcome;
  std::map<std::string, Strings> answers; // by test, one for each rank that got that far
  Paths loaded_files;                     // by the ranks and their launcher
};

// What the checks of one tree share. Each costly thing is done once, when a check first needs it.
class Session {
public:
  Session(const Request& request, const recipe::Recipes& recipes, const recipe::Assets& assets);

  const tree::Tree& tree() const { return m_tree; }
  const plan::Plan* plan() const { return m_request.plan; }
  const profile::CheckSettings& settings() const { return m_request.settings; }
  const recipe::Recipes& recipes() const { return m_recipes; }
  const recipe::Assets& assets() const { return m_assets; }
  const os::Environment& environment() const { return m_environment; }
  const fs::path& scratch() const { return m_scratch.path(); }
  bool is_skipped(const std::string& id) const;
  Report& report() { return m_report; }

  // Runs a command in the tree's environment, under the time limit. The default directory is the scratch directory.
  os::Outcome run(const Strings& arguments, const os::Environment::Variables& extra = {},
                  const fs::path& directory = {});
  // The tree's mpirun, with the arguments that let it run as any user on any host.
  Strings mpirun() const;
  // Builds a built-in test program with one of the tree's wrappers, as `program_of(wrapper)`.
  const os::Outcome& compile(const std::string& wrapper, const std::string& source);
  fs::path program_of(const std::string& wrapper) const { return scratch() / ("check-" + wrapper); }

  // Throws if ompi_info fails.
  const tree::TreeInfo& info();
  // The test job, as built by that wrapper. Null if it does not compile.
  const JobRecord* job(const std::string& wrapper = "mpicc");
  // "exited with status 1: <its first words>"
  std::string explain(const os::Outcome& outcome) const;

private:
  os::Environment::Variables without_user_defaults() const;

  const Request& m_request;
  const recipe::Recipes& m_recipes;
  const recipe::Assets& m_assets;
  tree::Tree m_tree;
  os::Scratch m_scratch;
  os::Environment m_environment;
  Report m_report;
  std::map<std::string, os::Outcome> m_compiled; // by wrapper
  std::optional<tree::TreeInfo> m_info;
  std::optional<Diagnostic> m_info_failure;
  std::map<std::string, JobRecord> m_jobs; // by wrapper
};

} // namespace ompiup::verify
