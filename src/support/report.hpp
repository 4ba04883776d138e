#pragma once

#include "install/context.hpp"

namespace ompiup::support {

struct ReportRequest {
  std::string target;
  std::string archive = "ompi-output.tar.bz2";
  Strings included;
  bool anonymize = false;
  int timeout_seconds = 60;
  Strings command;
};

struct BugReport {
  std::string summary;
  Strings files;
  Findings findings;
};

// Writes the archive that Open MPI's maintainers ask for. Nothing is sent anywhere.
BugReport write_report(const install::Context& context, const ReportRequest& request);

} // namespace ompiup::support
