#include "profile/project_pin.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "os/files.hpp"
#include "yaml/node.hpp"

namespace ompiup::profile {
namespace {

constexpr std::size_t k_max_pin_bytes = 65536;

[[noreturn]] void refuse_pin(const fs::path& file, const std::string& problem) {
  throw Error(ExitCode::usage, "bad-pin", fmt::format("`{}` {}", file, problem),
              "it should hold one name or series, such as 5.0.7; `ompiup use NAME` writes it");
}

// One word is also a YAML document, whose reader knows comments, quotes and the encodings that editors use.
std::string read_pin(const fs::path& file) {
  if (!os::is_file(file)) {
    refuse_pin(file, "is not a file");
  }
  const auto text = os::read_file(file, k_max_pin_bytes + 1);
  if (text.size() > k_max_pin_bytes) {
    refuse_pin(file, "is larger than " + format_bytes(k_max_pin_bytes));
  }
  Strings given;
  try {
    const auto node = yaml::Node::parse(replace_all(text, "\t", " "), file.string());
    given = node.is_null() ? Strings{} : words(node.text());
  } catch (const Error&) {
    refuse_pin(file, "holds something other than a name");
  }
  if (given.size() != 1) {
    refuse_pin(file, given.empty() ? "names no install" : "holds more than one word");
  }
  return given.front();
}

} // namespace

std::optional<ProjectPin> ProjectPin::find(const fs::path& directory) {
  for (auto above = directory; !above.empty(); above = above.parent_path()) {
    if (const auto file = above / k_name; os::is_present(file)) {
      return ProjectPin{.file = file, .wanted = read_pin(file)};
    }
  }
  return std::nullopt;
}

// Through any link, since several projects may share one pin.
void ProjectPin::write() const { os::replace_file(os::real_path(file), wanted + "\n"); }

} // namespace ompiup::profile
