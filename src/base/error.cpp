#include "base/error.hpp"

#include <boost/filesystem/exception.hpp>
#include <cerrno>
#include <fmt/format.h>
#include <system_error>

namespace ompiup {
namespace {

Diagnostic from_errno(int error_number, const std::string& action) {
  Diagnostic diagnostic{.id = "system-error",
                        .message = fmt::format("{}: {}", action, std::generic_category().message(error_number)),
                        .hint = "check that path, then run the command again"};
  if (error_number == ENOSPC || error_number == EDQUOT) {
    diagnostic.id = "disk-full";
    diagnostic.hint = "free some space there (`ompiup gc` drops old generations), then run the command again";
  } else if (error_number == EACCES || error_number == EPERM || error_number == EROFS) {
    diagnostic.id = "permission-denied";
    diagnostic.hint = "run as a user who may write there, or choose another place with --root or --cache";
  }
  return diagnostic;
}

} // namespace

Diagnostic diagnose_exception(const std::exception& exception) {
  if (const auto* error = dynamic_cast<const Error*>(&exception)) {
    return error->diagnostic();
  }
  if (const auto* error = dynamic_cast<const boost::filesystem::filesystem_error*>(&exception)) {
    const auto second = error->path2().empty() ? "" : fmt::format(" and `{}`", error->path2().string());
    return from_errno(error->code().value(), fmt::format("cannot work on `{}`{}", error->path1().string(), second));
  }
  if (const auto* error = dynamic_cast<const std::system_error*>(&exception);
      error != nullptr && error->code() == std::errc::resource_unavailable_try_again) {
    return {.id = "system-error", .message = "cannot start a thread", .hint = "see `ulimit -u` and `ulimit -v`"};
  }
  if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr) {
    return {
        .id = "out-of-memory", .message = "ompiup ran out of memory", .hint = "see `ulimit -v`, or the job's limit"};
  }
  return {.id = "internal-error", .message = exception.what(), .hint = "this is a bug in ompiup; please report it"};
}

void throw_system_error(int error_number, const std::string& action) { throw Error(from_errno(error_number, action)); }

} // namespace ompiup
