#pragma once

#include "deploy/context.hpp"

namespace ompiup::deploy {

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
BugReport write_report(const Context& context, const ReportRequest& request);

} // namespace ompiup::deploy
