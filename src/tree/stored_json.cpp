#include "tree/stored_json.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "os/files.hpp"

#include <boost/algorithm/hex.hpp>

namespace ompiup::tree {

void read_stored(const fs::path& file, int newest_format, const std::function<void(const Json&)>& read) {
  const auto damaged = [&](const char* how) {
    return Error(ExitCode::failure, "damaged-record", fmt::format("`{}` is {}", file, how),
                 "nothing was deleted; restore that file from a backup, or move its install aside and install again");
  };
  if (!os::is_present(file)) {
    throw damaged("missing");
  }
  try {
    const auto json = Json::parse(os::read_file(file));
    if (const int format = json.at("format"); format > newest_format) {
      throw Error(ExitCode::failure, "newer-format",
                  fmt::format("`{}` has format {}, and this ompiup reads up to {}", file, format, newest_format),
                  "nothing was deleted; use the newer ompiup that wrote it");
    }
    read(json);
  } catch (const Json::exception&) {
    throw damaged("damaged");
  }
}

std::string to_stored_name(const fs::path& path) {
  return is_utf8(path.string()) ? path.string() : '\0' + boost::algorithm::hex(path.string());
}

fs::path from_stored_name(const std::string& text) {
  static const Pattern k_encoded(R"(\x00(?:[0-9A-F]{2})+)");
  return k_encoded.matches(text) ? boost::algorithm::unhex(text.substr(1)) : text;
}

} // namespace ompiup::tree
