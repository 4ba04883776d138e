#pragma once

#include "base/path.hpp"

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace ompiup::os {

struct HttpOptions {
  int retries = 4;
  std::chrono::seconds stall_timeout{30};
  std::optional<std::string> proxy; // "" for none; when null, `https_proxy`, `http_proxy` and `no_proxy` apply
  bool has_checksum = false;        // which would show that a resumed download joined parts of two files
  std::function<void(std::uint64_t done, std::uint64_t total)> on_progress;
  std::function<void(const std::string& problem, std::chrono::milliseconds pause)> on_retry;
};

struct HttpResult {
  enum class Status { ok, not_found, unreachable, failed };

  Status status = Status::failed;
  std::string problem;
  std::string body; // of fetch_text
};

// With a checksum, it goes on from what `file` already holds. It leaves what it got there, whatever the result.
HttpResult download(const std::string& url, const fs::path& file, const HttpOptions& options);
HttpResult fetch_text(const std::string& url, const HttpOptions& options);

bool is_url(std::string_view text);
// For messages and records.
std::string without_credentials(const std::string& url);

} // namespace ompiup::os
