#include "os/http.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "os/authorities.hpp"
#include "os/files.hpp"
#include "os/signals.hpp"

#include <array>
#include <curl/curl.h>
#include <memory>

namespace ompiup::os {
namespace {

using namespace std::chrono_literals;

constexpr long k_max_redirects = 10;
constexpr std::uint64_t k_max_download = 1'000'000'000;

// Where a response's body goes.
struct Sink {
  std::uint64_t limit = 0;
  std::function<std::uint64_t()> size;
  std::function<void(std::string_view)> add;
  std::function<void()> clear;
};

struct Attempt {
  CURLcode code = CURLE_OK;
  long http_status = 0;
  long proxy_refusal = 0; // the status with which a proxy refused a tunnel
  bool connected = false;
  std::chrono::seconds retry_after{0};
  std::string problem;
  std::string validator; // of the file that the server sent some of
};

struct Transfer {
  const Sink& sink;
  const HttpOptions& options;
  std::uint64_t offset = 0;
  std::uint64_t received = 0;
  std::chrono::steady_clock::time_point last_data = std::chrono::steady_clock::now();
  std::string headers;        // of the last response
  std::exception_ptr failure; // exceptions must not cross libcurl
};

std::size_t on_body(char* data, std::size_t /*always_one*/, std::size_t count, void* context) {
  auto& transfer = *static_cast<Transfer*>(context);
  transfer.received += count;
  transfer.last_data = std::chrono::steady_clock::now();
  if (transfer.offset + transfer.received > transfer.sink.limit) {
    return 0;
  }
  try {
    transfer.sink.add({data, count});
    return count;
  } catch (...) {
    transfer.failure = std::current_exception();
    return 0;
  }
}

std::size_t on_header(char* data, std::size_t /*always_one*/, std::size_t count, void* context) {
  constexpr std::size_t k_max_headers = 100'000;
  auto& headers = static_cast<Transfer*>(context)->headers;
  const std::string_view line(data, count);
  if (line.starts_with("HTTP/")) {
    headers.clear();
  }
  if (headers.size() < k_max_headers) {
    headers += line;
  }
  return count;
}

// What If-Range can know the file by: its ETag unless that is weak, or else its date. It may have neither.
std::string validator_in(const std::string& headers) {
  static const Pattern k_tag(R"((?i)^ETag:[ \t]*("[^"\r\n]*"))");
  static const Pattern k_date(R"((?i)^Last-Modified:([^\r\n]*))");
  const auto tag = k_tag.capture(headers);
  return tag.empty() ? trim(k_date.capture(headers)) : tag;
}

int on_tick(void* context, curl_off_t total, curl_off_t /*done*/, curl_off_t /*upload_total*/,
            curl_off_t /*uploaded*/) {
  const auto& transfer = *static_cast<const Transfer*>(context);
  if (transfer.options.on_progress && transfer.received > 0) {
    transfer.options.on_progress(transfer.offset + transfer.received,
                                 total > 0 ? transfer.offset + static_cast<std::uint64_t>(total) : 0);
  }
  // libcurl's own low-speed limit averages over several seconds, and so notices a stall late.
  const bool stalled = std::chrono::steady_clock::now() - transfer.last_data > transfer.options.stall_timeout;
  return pending_interrupt() != 0 || stalled ? 1 : 0;
}

// libcurl does not tell which proxy it chose, so this reads the variables in its order.
std::string tunnel_proxy(const HttpOptions& options) {
  auto proxy = options.proxy.value_or("");
  for (const char* variable : {"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"}) {
    if (proxy.empty()) {
      proxy = Environment::current().get(variable);
    }
  }
  return Pattern(R"(^(\w+://)?.*@)").replace(proxy, R"(\1)"); // a proxy's address may have credentials but no scheme
}

std::string describe_refusal(long status, const HttpOptions& options) {
  constexpr long k_needs_login = 407;
  const char* advice = status == k_needs_login
                           ? "put a user and password that it accepts into its URL"
                           : "ask its admin to let the host through, or name the host in `no_proxy`";
  return fmt::format("the proxy `{}` answered HTTP {}; {}", tunnel_proxy(options), status, advice);
}

// `validator` is that of the part which `sink` already holds.
Attempt attempt(const std::string& url, const Sink& sink, const std::string& validator, const HttpOptions& options) {
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(nullptr, curl_slist_free_all);
  if (sink.size() > 0 && !validator.empty()) {
    headers.reset(curl_slist_append(nullptr, ("If-Range: " + validator).c_str()));
  }
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(), curl_easy_cleanup);
  CURL* curl = handle.get();
  Transfer transfer{.sink = sink, .options = options, .offset = sink.size()};
  std::array<char, CURL_ERROR_SIZE> message{};
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "ompiup");
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, message.data());
  curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, k_max_redirects);
  curl_easy_setopt(curl, CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(sink.limit));
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_NETRC, static_cast<long>(CURL_NETRC_OPTIONAL));
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, static_cast<long>(std::min(options.stall_timeout, 10s).count()));
  curl_easy_setopt(curl, CURLOPT_RESUME_FROM_LARGE, static_cast<curl_off_t>(transfer.offset));
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, on_header);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_tick);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  if (options.proxy) {
    curl_easy_setopt(curl, CURLOPT_PROXY, options.proxy->c_str());
  }

  const auto authorities = find_authorities(Environment::current());
  for (const auto& [option, path] : {std::pair{CURLOPT_CAINFO, &authorities.file},
                                     {CURLOPT_PROXY_CAINFO, &authorities.file},
                                     {CURLOPT_CAPATH, &authorities.directory},
                                     {CURLOPT_PROXY_CAPATH, &authorities.directory}}) {
    if (!path->empty()) {
      curl_easy_setopt(curl, option, path->c_str());
    }
  }
  Attempt result{.code = curl_easy_perform(curl)};
  throw_if_interrupted();
  if (transfer.failure) {
    std::rethrow_exception(transfer.failure);
  }
  if (transfer.received > 0) {
    result.validator = validator_in(transfer.headers);
  }
  curl_off_t retry_after = 0;
  long request_size = 0;
  long tunnel_status = 0;
  curl_easy_getinfo(curl, CURLINFO_HTTP_CONNECTCODE, &tunnel_status);
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &result.http_status);
  curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after);
  curl_easy_getinfo(curl, CURLINFO_REQUEST_SIZE, &request_size);
  result.retry_after = std::chrono::seconds(retry_after);
  result.connected = request_size > 0;
  if (result.code != CURLE_OK && tunnel_status >= 300) {
    result.proxy_refusal = tunnel_status;
    result.connected = false;
    result.problem = describe_refusal(tunnel_status, options);
  } else if (result.code == CURLE_HTTP_RETURNED_ERROR) {
    result.problem = fmt::format("HTTP {}", result.http_status);
  } else if (result.code == CURLE_ABORTED_BY_CALLBACK) {
    result.problem = fmt::format("stalled for {}s", options.stall_timeout.count());
  } else if (result.code == CURLE_WRITE_ERROR || result.code == CURLE_FILESIZE_EXCEEDED) {
    result.problem = "larger than the limit of " + format_bytes(sink.limit);
    sink.clear();
  } else if (result.code == CURLE_PEER_FAILED_VERIFICATION) {
    result.problem = fmt::format("{}; SSL_CERT_FILE names other authorities than {}", message.data(),
                                 authorities.file.empty() ? "the system's, of which none was found"
                                                          : fmt::format("those in `{}`", authorities.file));
  } else if (result.code != CURLE_OK) {
    result.problem = message[0] != 0 ? message.data() : curl_easy_strerror(result.code);
  }
  return result;
}

bool may_pass(long status) { return status >= 500 || status == 408 || status == 429; }

int retries_deserved(const Attempt& result, int retries) {
  if (result.proxy_refusal != 0) {
    return may_pass(result.proxy_refusal) ? std::min(retries, 1) : 0;
  }
  switch (result.code) {
  case CURLE_HTTP_RETURNED_ERROR:
    return may_pass(result.http_status) ? retries : 0;
  case CURLE_COULDNT_CONNECT:
  case CURLE_OPERATION_TIMEDOUT:
  case CURLE_ABORTED_BY_CALLBACK:
    return result.connected ? retries : std::min(retries, 1); // most likely a firewall
  case CURLE_PARTIAL_FILE:
  case CURLE_RECV_ERROR:
  case CURLE_SEND_ERROR:
  case CURLE_GOT_NOTHING:
  case CURLE_SSL_CONNECT_ERROR:
  case CURLE_HTTP2:
  case CURLE_HTTP2_STREAM:
    return retries;
  default:
    return 0;
  }
}

// Whether the answer to a request for the rest of a file shows that the rest cannot be had.
bool must_start_again(const Attempt& result, const std::string& validator) {
  constexpr long k_whole_file = 200; // which libcurl takes for success if it is as long as the part already held
  constexpr long k_range_not_satisfiable = 416;
  // Some servers ignore If-Range.
  const bool is_another_file = !validator.empty() && !result.validator.empty() && result.validator != validator;
  return result.code == CURLE_RANGE_ERROR || result.http_status == k_whole_file ||
         result.http_status == k_range_not_satisfiable || is_another_file;
}

HttpResult transfer(const std::string& url, const Sink& sink, const HttpOptions& options) {
  constexpr auto k_longest_pause = 120s;
  std::string validator;
  for (int failures = 0;;) {
    if (validator.empty() && !options.has_checksum) {
      sink.clear();
    }
    const bool resuming = sink.size() > 0;
    const auto result = attempt(url, sink, validator, options);
    if (resuming && must_start_again(result, validator)) {
      sink.clear();
      continue;
    }
    if (!resuming) {
      validator = result.validator;
    }
    if (result.code == CURLE_OK) {
      return {.status = HttpResult::Status::ok};
    }
    if (result.http_status == 404 || result.http_status == 410 || result.code == CURLE_REMOTE_FILE_NOT_FOUND) {
      return {.status = HttpResult::Status::not_found, .problem = result.problem};
    }
    if (failures >= retries_deserved(result, options.retries) || result.retry_after > k_longest_pause) {
      return {.status = result.connected ? HttpResult::Status::failed : HttpResult::Status::unreachable,
              .problem = result.problem};
    }
    const auto pause = std::max<std::chrono::milliseconds>(result.retry_after, 500ms * (1 << std::min(failures++, 6)));
    if (options.on_retry) {
      options.on_retry(result.problem, pause);
    }
    sleep_interruptibly(pause);
  }
}

} // namespace

HttpResult download(const std::string& url, const fs::path& file, const HttpOptions& options) {
  OutputFile output(file, OutputFile::Mode::append);
  auto result = transfer(url,
                         {.limit = k_max_download,
                          .size = [&] { return fs::file_size(file); },
                          .add = [&](std::string_view data) { output.write(data); },
                          .clear = [&] { fs::resize_file(file, 0); }},
                         options);
  output.close();
  return result;
}

HttpResult fetch_text(const std::string& url, const HttpOptions& options) {
  std::string body;
  auto result = transfer(url,
                         {.limit = k_max_text_file,
                          .size = [&] { return body.size(); },
                          .add = [&](std::string_view data) { body += data; },
                          .clear = [&] { body.clear(); }},
                         options);
  result.body = std::move(body);
  return result;
}

bool is_url(std::string_view text) {
  static const Pattern k_url(R"((?i)(?:https?|ftp)://\S+)");
  return k_url.matches(text);
}

std::string without_credentials(const std::string& url) {
  static const Pattern k_credentials(R"(://[^/\s]*@)");
  return k_credentials.replace(url, "://");
}

} // namespace ompiup::os
