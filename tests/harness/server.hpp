#pragma once

#include "base/path.hpp"
#include "base/text.hpp"

#include <memory>

namespace ompiup::test {

enum class Fault { busy, cut, stall, redirect, page, no_ranges, huge, endless };

// How a server tells one content of a file from the next. `tag_only` sends an ETag, but ignores If-Range.
enum class Validator { none, tag, weak_tag, date, tag_only };

// Serves a directory on loopback. It also answers as a proxy, for any host.
class Server {
public:
  explicit Server(const fs::path& directory);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  std::string url() const;
  // The next requests for files whose names end in `suffix` meet these faults, one each.
  void plan_faults(const std::string& suffix, const std::vector<Fault>& faults);
  void validate_by(Validator validator);
  // Each request for a file that is there, as its If-Range header.
  Strings conditions_asked() const;
  // As a proxy it opens no tunnel, and answers with this status. At first that is 403.
  void refuse_tunnels(int status);
  // Each request for such a file that is there, as its Range header.
  Strings ranges_asked(const std::string& suffix) const;

private:
  struct State;
  std::unique_ptr<State> m_state;
};

} // namespace ompiup::test
