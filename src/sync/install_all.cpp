#include "sync/install_all.hpp"

#include "diagnose/explain.hpp"
#include "os/files.hpp"
#include "remote/queue.hpp"

namespace ompiup::sync {

void install_all(const install::Context& context, const std::vector<install::Request>& requests,
                 const install::InstallOptions& options, const install::OnResult& on_result) {
  const auto explain_and_report = [&](std::size_t index, const install::InstallResult& result) {
    if (result.failure && os::is_file(result.failure->log)) {
      try {
        context.report(
            diagnose::explain_file(context.recipes, context.assets, result.failure->log, result.plan.version).findings);
      } catch (const Error& error) {
        context.progress.finding(as_finding(error.diagnostic(), Severity::warning)); // it must not hide the failure
      }
    }
    on_result(index, result);
  };
  if (options.on_slurm && !options.dry_run) {
    remote::install_through_slurm(context, requests, options, explain_and_report);
    return;
  }
  for (std::size_t index = 0; index < requests.size(); ++index) {
    explain_and_report(index, install::install(context, requests[index], options));
  }
}

} // namespace ompiup::sync
