#include "build/failure.hpp"

#include "base/pattern.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "os/tree.hpp"

namespace ompiup::build {
namespace {

constexpr std::size_t k_tail_lines = 40;
constexpr std::size_t k_shown_lines = 12;
constexpr std::size_t k_shown_width = 300;

bool is_error_line(std::string_view line) {
  static const Pattern k_error(
      R"((?:^|\s)(?:[Ff]atal )?[Ee]rror:|undefined reference|cannot find -l|command not found|)"
      R"(No space left|quota exceeded|Killed signal|No rule to make|is missing on your system|\bFAILED\b)");
  return k_error.found_in(line);
}

void keep_last(std::deque<std::string>& kept, std::string_view line, std::size_t most) {
  kept.emplace_back(line.substr(0, k_shown_width));
  if (kept.size() > most) {
    kept.pop_front();
  }
}

// The compiler's errors in the last test before `complaint`; null if this log does not hold the complaint.
std::optional<Strings> cause_in_config_log(const fs::path& file, const std::string& complaint) {
  static const Pattern k_own_line(R"(^configure:\d+: )");
  std::optional<Strings> cause;
  std::deque<std::string> errors;
  int tests_since_error = 0;
  os::LineSplitter splitter([&](std::string_view line) {
    const bool own = k_own_line.found_in(line);
    if (own && has_text(line, complaint)) {
      cause.emplace(errors.begin(), errors.end());
    } else if (own && has_text(line, ": checking ") && ++tests_since_error > 1) {
      // Many tests fail harmlessly, so only the errors of the last tests can explain the complaint.
      errors.clear();
    } else if (!own && !line.starts_with('|') && is_error_line(line)) {
      keep_last(errors, line, 4);
      tests_since_error = 0;
    }
  });
  os::read_blocks(file, [&](std::string_view block) { splitter.feed(block); });
  return cause;
}

void add_config_log(Diagnostic& diagnostic, const std::string& complaint, const fs::path& source,
                    const fs::path& logs) {
  Paths files;
  os::walk(source, [&](const fs::path& relative, const struct stat&) {
    if (relative.filename() == "config.log") {
      files.push_back(relative);
    }
  });
  std::ranges::stable_sort(files, std::greater(), [](const fs::path& file) { return file.size(); });
  for (const auto& file : files) {
    if (const auto cause = cause_in_config_log(source / file, complaint)) {
      const auto copy = logs / replace_all(file.string(), "/", "_");
      os::copy_entry(source / file, copy);
      diagnostic.details.push_back(fmt::format("{} (saved as {}){}", file, copy, cause->empty() ? "" : " says:"));
      for (const auto& line : *cause) {
        diagnostic.details.push_back("  " + line);
      }
      return;
    }
  }
}

} // namespace

void FailureReader::read(std::string_view line) {
  if (line.empty()) {
    return;
  }
  keep_last(m_tail, line, k_tail_lines);
  // Under a parallel make the first error is the cause, and may lie far from the end.
  const bool is_error = m_errors.size() < k_shown_lines && is_error_line(line);
  if (is_error || (m_context_left > 0 && line.starts_with(' '))) {
    m_errors.emplace_back(line.substr(0, k_shown_width));
  }
  m_context_left = is_error ? 2 : std::max(0, m_context_left - 1);
}

Diagnostic FailureReader::diagnose(const fs::path& source, const fs::path& logs) const {
  static const Pattern k_complaint(R"(^configure: (error: .*))");
  Diagnostic diagnostic{.code = ExitCode::cannot_build,
                        .hint = "read the log; another compiler or a later release of the series may build"};
  const auto complaint = k_complaint.capture(join({m_tail.begin(), m_tail.end()}, "\n"));
  if (complaint.empty()) {
    diagnostic.details = m_errors.empty() ? last_few({m_tail.begin(), m_tail.end()}, k_shown_lines) : m_errors;
  } else {
    std::deque<std::string> said;
    for (const auto& line : m_tail) {
      if (line.starts_with("configure: WARNING") || line.starts_with("configure: error")) {
        keep_last(said, line, k_shown_lines);
      }
    }
    diagnostic.details.assign(said.begin(), said.end());
    diagnostic.hint = "read that config.log; `ompiup plan` shows why each option was given";
    add_config_log(diagnostic, complaint, source, logs);
  }
  // Every full disk has this id, whichever step met it. The recipes of `explain` name the other causes.
  if (Pattern("No space left|quota exceeded").found_in(join(diagnostic.details, "\n"))) {
    diagnostic.id = "disk-full";
    diagnostic.hint = "free some space, or build elsewhere with --build-dir";
  }
  return diagnostic;
}

} // namespace ompiup::build
