#include "cli/console.hpp"

#include "base/pattern.hpp"
#include "os/environment.hpp"

#include <cstdio>
#include <unistd.h>
#include <utility>

namespace ompiup::cli {
namespace {

constexpr int k_json_format = 1;
constexpr std::uint64_t k_bar_width = 20;

int g_output_error = 0;

// Unlike fmt::print, it does not throw, so that a full disk under the log does not stop an install half-way.
void put(std::FILE* stream, std::string_view text) {
  const bool written = std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
  if (!written && stream == stdout) {
    g_output_error = errno;
  }
}

int colour_of(Severity severity) {
  constexpr int k_red = 31;
  constexpr int k_yellow = 33;
  constexpr int k_cyan = 36;
  if (severity == Severity::error) {
    return k_red;
  }
  return severity == Severity::warning ? k_yellow : k_cyan;
}

std::string painted(std::string_view text, int colour, bool enabled) {
  return enabled ? fmt::format("\033[1;{}m{}\033[0m", colour, text) : std::string(text);
}

std::string format_finding(const Finding& finding, const std::string& log, bool colour) {
  const int code = colour_of(finding.severity);
  auto text =
      fmt::format("{} {}\n", painted(fmt::format("{}:", name_of(finding.severity)), code, colour), finding.cause);
  for (const auto& line : finding.evidence) {
    text += fmt::format("    {}\n", line);
  }
  if (finding.confidence) {
    text += fmt::format("  confidence: {}{}\n", Json(*finding.confidence).get<std::string>(),
                        finding.fault == Fault::program ? "; the fault is the program's, not Open MPI's" : "");
  }
  text += log.empty() ? "" : fmt::format("  log: {}\n", log);
  return text + (finding.fix.empty() ? "" : fmt::format("  hint: {}\n", finding.fix));
}

std::string bar(std::uint64_t filled) {
  std::string text;
  for (std::uint64_t i = 0; i < k_bar_width; ++i) {
    if (i == filled) {
      text += "╸";
    } else {
      text += i < filled ? "━" : " ";
    }
  }
  return text;
}

std::string with_separators(std::uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

Strings aligned(const std::vector<Strings>& rows, const std::string& indent) {
  constexpr std::size_t k_widest = 44; // one long cell must not push every row's next column away
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = row[i].size() > k_widest ? widths[i] : std::max(widths[i], row[i].size());
    }
  }
  Strings text;
  for (const auto& row : rows) {
    auto line = indent;
    for (std::size_t i = 0; i < row.size(); ++i) {
      line += fmt::format("{:{}}  ", row[i], widths[i]);
    }
    text.push_back(line.erase(line.find_last_not_of(' ') + 1) + "\n");
  }
  return text;
}

} // namespace

Console::Console() {
  const auto environment = os::Environment::current();
  m_terminal = isatty(STDERR_FILENO) == 1 && environment.get("TERM") != "dumb" && environment.get("CI").empty();
  m_colour = m_terminal && environment.get("NO_COLOR").empty();
}

std::string Console::with_place_flags(const std::string& text) const {
  static const Pattern k_command(R"((?:`|\$\(|^  )ompiup ([a-z][^`\n]*))");
  std::string result;
  std::string_view rest = text;
  while (const auto match = k_command.search(rest)) {
    const auto before = match->end - match->group.size();
    result += rest.substr(0, before);
    for (const auto& flag : m_options.place_flags) {
      if (!has_text(match->group, words(flag).front())) {
        result += flag + " ";
      }
    }
    result += match->group;
    rest.remove_prefix(match->end);
  }
  return result.append(rest);
}

Finding Console::as_shown(Finding finding) const {
  if (finding.is_brief && !m_options.verbose) {
    finding.evidence.clear();
  }
  finding.fix = with_place_flags(finding.fix);
  return finding;
}

void Console::print(const std::string& text) const {
  if (!m_options.json) {
    put(stdout, text.empty() || text.ends_with('\n') ? text : text + "\n");
  }
}

void Console::say(const std::string& text) const { print(m_options.quiet ? "" : with_place_flags(text)); }

void Console::print_document(const std::string& text) const {
  print(text);
  print_json({{"text", text}});
}

void Console::print_table(const std::vector<Strings>& rows, const std::string& indent) const {
  print(join(aligned(rows, indent), ""));
}

void Console::table(const std::vector<Strings>& rows) {
  constexpr std::size_t k_most_rows = 20; // what has scrolled off cannot be drawn over
  if (m_options.quiet || (rows == m_table && (m_table_lines > 0 || !m_terminal))) {
    return;
  }
  auto text = aligned(rows, "  ");
  if (m_terminal) {
    if (text.size() > k_most_rows) {
      text.resize(k_most_rows);
      text.back() = fmt::format("  and {} more\n", rows.size() - k_most_rows + 1);
    }
    write_status(fmt::format("\033[?7l{}\033[?7h", join(text, ""))); // with no wrapping, a row is a line
    m_table_lines = text.size();
  } else {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (!contains(m_table, rows[i])) {
        write_status(text[i]);
      }
    }
  }
  m_table = rows;
}

void Console::print_findings(const Findings& findings) const {
  for (auto finding : findings) {
    finding.cause += fmt::format(" [{}]", finding.id);
    print(format_finding(as_shown(finding), "", m_colour && isatty(STDOUT_FILENO) == 1));
  }
}

void Console::print_json(Json object) const {
  if (m_options.json) {
    object["format"] = k_json_format;
    object.emplace("findings", m_findings);
    put(stdout, json_text(object));
  }
}

void Console::write_status(const std::string& text) {
  const auto over_table = m_table_lines > 0 ? fmt::format("\033[{}A\033[J", std::exchange(m_table_lines, 0)) : "";
  put(stderr, (m_bar_shown ? "\r\033[K" : "") + over_table + text);
  m_bar_shown = false;
}

void Console::error(const Diagnostic& diagnostic) {
  const Finding finding{
      .severity = Severity::error, .cause = diagnostic.message, .fix = diagnostic.hint, .evidence = diagnostic.details};
  write_status(format_finding(as_shown(finding), diagnostic.log, m_colour));
}

void Console::note(std::string_view label, const std::string& text) {
  if (!m_options.quiet) {
    write_status(fmt::format("  {:9} {}\n", label, text));
  }
}

void Console::finding(const Finding& finding) {
  if (contains(m_findings, finding)) {
    return;
  }
  m_findings.push_back(finding);
  if (!m_options.quiet || finding.severity != Severity::notice) {
    write_status(format_finding(as_shown(finding), "", m_colour));
  }
}

void Console::tool_output(std::string_view line) {
  if (m_options.verbose) {
    write_status(fmt::format("{}\n", line));
  }
}

void Console::begin(std::string_view label, Unit unit) {
  m_label = label;
  m_unit = unit;
  m_started = m_last_shown = Clock::now();
  if (m_options.on_phase) {
    m_options.on_phase(m_label);
  }
  if (m_terminal && !m_options.quiet) {
    write_status(fmt::format("  {:9} {}", m_label, bar(0)));
    m_bar_shown = true;
  }
}

std::string Console::describe_amount(std::uint64_t done, std::uint64_t total) const {
  const auto show = m_unit == Unit::bytes ? format_bytes : with_separators;
  auto text = total == 0 ? show(done) : fmt::format("{}/{}", show(done), show(total));
  const auto elapsed = std::chrono::duration<double>(Clock::now() - m_started).count();
  if (total > done && done * 20 > total && elapsed > 2) {
    text += fmt::format("  {} left",
                        format_seconds(elapsed * static_cast<double>(total - done) / static_cast<double>(done)));
  }
  return text;
}

void Console::advance(std::uint64_t done, std::uint64_t total) {
  // In a CI log, a line now and then shows that the job is alive.
  const auto pause = m_terminal ? std::chrono::milliseconds(100) : std::chrono::seconds(30);
  if (m_options.quiet || Clock::now() - m_last_shown < pause) {
    return;
  }
  m_last_shown = Clock::now();
  if (m_options.on_phase) {
    m_options.on_phase(fmt::format("{} {}", m_label, describe_amount(done, total)));
  }
  if (m_terminal) {
    write_status(fmt::format("  {:9} {} {}", m_label, bar(total == 0 ? 0 : k_bar_width * done / total),
                             describe_amount(done, total)));
    m_bar_shown = true;
  } else {
    note(m_label, describe_amount(done, total));
  }
}

void Console::end(bool succeeded) {
  const auto elapsed = format_seconds(std::chrono::duration<double>(Clock::now() - m_started).count());
  const auto done = m_terminal ? bar(k_bar_width) + " " : "done in ";
  note(m_label, (succeeded ? done : "stopped after ") + elapsed);
}

void write_output(std::string_view text) { put(stdout, text); }

void require_output_written() {
  if (g_output_error != 0 && g_output_error != EPIPE) {
    throw Error(ExitCode::failure, "output-lost",
                "cannot write to standard output: " + std::generic_category().message(g_output_error),
                "send it to a place that has room, and run the command again");
  }
}

Json error_json(const Diagnostic& diagnostic) {
  return {{"id", diagnostic.id},
          {"message", diagnostic.message},
          {"hint", diagnostic.hint},
          {"details", diagnostic.details},
          {"log", diagnostic.log.empty() ? Json() : Json(diagnostic.log)}};
}

} // namespace ompiup::cli
