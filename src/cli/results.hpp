#pragma once

#include "cli/verbs.hpp"
#include "install/install.hpp"

namespace ompiup::cli {

std::string_view name_of(install::InstallResult::Outcome outcome);
Json result_json(const install::InstallResult& result);
// The keys `action`, `decision` and `reasons`. With no decision, the install failed before one was made.
Json decision_json(const std::optional<install::Decision>& decision);
// Such as "Would compile 5.0.7 into /opt/openmpi/5.0.7: it is not installed".
std::string describe_decision(const install::Decision& decision, const plan::Plan& plan);

void add_publish_flags(CLI::App& verb, install::InstallOptions& options); // those of them that need no compiler
void add_dry_run_flag(CLI::App& verb, install::InstallOptions& options);
void add_install_flags(CLI::App& verb, install::InstallOptions& options);

// Gathers the `installs` of a command's JSON. The first failure gives its `error` and the exit code.
class Results {
public:
  void add(Json install, const std::optional<Diagnostic>& failure);
  Json& json() { return m_json; }
  int finish(const Console& console) const;

private:
  Json m_json{{"installs", Json::array()}};
  ExitCode m_code = ExitCode::ok;
};

void install_and_report(const Invocation& call, const std::vector<install::Request>& requests,
                        const install::InstallOptions& options, Results& results);
// Says how to use what was installed, or why it failed.
void report_result(Console& console, const install::InstallResult& result);

} // namespace ompiup::cli
