#include "harness/server.hpp"

#include "base/pattern.hpp"
#include "os/files.hpp"
#include "os/host.hpp"

#include <httplib.h>

namespace ompiup::test {

struct Server::State {
  fs::path directory;
  httplib::Server server;
  int port = 0;
  std::atomic<int> tunnel_status = 403;
  std::thread thread;
  std::atomic<Validator> validator = Validator::none;
  std::mutex mutex;
  Strings conditions;
  std::string faulty_suffix;
  std::deque<Fault> faults;
  std::vector<std::pair<std::string, std::string>> requests;

  std::optional<Fault> note(const httplib::Request& request) {
    const std::lock_guard lock(mutex);
    requests.emplace_back(request.path, request.get_header_value("Range"));
    conditions.push_back(request.get_header_value("If-Range"));
    if (faults.empty() || !request.path.ends_with(faulty_suffix)) {
      return std::nullopt;
    }
    const auto fault = faults.front();
    faults.pop_front();
    return fault;
  }

  static bool write_block(httplib::DataSink& sink) {
    const std::string block(65536, 'x');
    return sink.write(block.data(), block.size());
  }

  static void ignore_ranges(const httplib::Request& request) {
    const_cast<httplib::Request&>(request).ranges.clear(); // the library has no other way
  }

  void validate(const std::string& content, const httplib::Request& request, httplib::Response& response) const {
    const auto digest = std::hash<std::string>()(content);
    auto value = fmt::format("\"{}\"", digest);
    if (validator == Validator::date) {
      value = os::utc_time(static_cast<std::time_t>(digest % 1'000'000'000), "%a, %d %b %Y %H:%M:%S GMT");
      response.set_header("Last-Modified", value);
    } else if (validator == Validator::weak_tag) {
      response.set_header("ETag", "W/" + value);
    } else if (validator != Validator::none) {
      response.set_header("ETag", value);
    }
    if (validator != Validator::tag_only && request.has_header("If-Range") &&
        request.get_header_value("If-Range") != value) {
      ignore_ranges(request);
    }
  }

  void answer(const httplib::Request& request, httplib::Response& response) {
    const auto path = Pattern("^(http://[^/]*|/moved)").replace(request.path, "");
    const auto content = os::try_read(directory / path, std::size_t{1} << 30);
    if (!content) {
      response.status = 404;
      return;
    }
    const auto fault = note(request);
    validate(*content, request, response);
    if (fault == Fault::busy) {
      response.status = 503;
      response.set_header("Retry-After", "1");
    } else if (fault == Fault::redirect) {
      response.set_redirect("/moved" + path);
    } else if (fault == Fault::page) {
      response.set_content("<!DOCTYPE html><html>Please log in</html>", "text/html");
    } else if (fault == Fault::huge) {
      response.set_content_provider(
          std::size_t{1} << 40, "application/x-tar",
          [](std::size_t, std::size_t, httplib::DataSink& sink) { return write_block(sink); });
    } else if (fault == Fault::endless) {
      response.set_chunked_content_provider("text/plain",
                                            [](std::size_t, httplib::DataSink& sink) { return write_block(sink); });
    } else if (fault == Fault::cut || fault == Fault::stall) {
      response.set_content_provider(
          content->size(), "application/x-tar",
          [text = *content, fault](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
            sink.write(text.data() + offset, length / 2);
            std::this_thread::sleep_for(std::chrono::seconds(fault == Fault::stall ? 4 : 0));
            return false;
          });
    } else {
      if (fault == Fault::no_ranges) {
        ignore_ranges(request);
      }
      response.set_content(*content, "application/x-tar");
    }
  }
};

Server::Server(const fs::path& directory) : m_state(std::make_unique<State>()) {
  m_state->directory = directory;
  m_state->server.Get(".*", [this](const httplib::Request& request, httplib::Response& response) {
    m_state->answer(request, response);
  });
  m_state->server.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
    if (request.method != "CONNECT") {
      return httplib::Server::HandlerResponse::Unhandled;
    }
    response.status = m_state->tunnel_status;
    return httplib::Server::HandlerResponse::Handled;
  });
  m_state->port = m_state->server.bind_to_any_port("127.0.0.1");
  m_state->thread = std::thread([this] { m_state->server.listen_after_bind(); });
  while (!m_state->server.is_running()) {
    std::this_thread::yield();
  }
}

Server::~Server() {
  m_state->server.stop();
  m_state->thread.join();
}

std::string Server::url() const { return fmt::format("http://127.0.0.1:{}", m_state->port); }

void Server::plan_faults(const std::string& suffix, const std::vector<Fault>& faults) {
  const std::lock_guard lock(m_state->mutex);
  m_state->faulty_suffix = suffix;
  m_state->faults.assign(faults.begin(), faults.end());
}

void Server::validate_by(Validator validator) { m_state->validator = validator; }

Strings Server::conditions_asked() const {
  const std::lock_guard lock(m_state->mutex);
  return m_state->conditions;
}

void Server::refuse_tunnels(int status) { m_state->tunnel_status = status; }

Strings Server::ranges_asked(const std::string& suffix) const {
  const std::lock_guard lock(m_state->mutex);
  Strings ranges;
  for (const auto& [path, range] : m_state->requests) {
    if (path.ends_with(suffix)) {
      ranges.push_back(range);
    }
  }
  return ranges;
}

} // namespace ompiup::test
