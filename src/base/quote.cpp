#include "base/quote.hpp"

#include "base/pattern.hpp"

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

namespace ompiup {
namespace {

bool is_plain_word(std::string_view text) {
  static const Pattern k_plain(R"([\w./:,+@-][\w./:,+@=-]*)");
  // zsh expands `:=` in an assignment, so a word that holds it needs quotes.
  return k_plain.matches(text) && !has_text(text, ":=");
}

// Puts a backslash before each of `specials`, and writes control characters by `control_format`.
std::string double_quoted(std::string_view text, std::string_view specials, std::string_view control_format) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (has_control_character({&c, 1})) {
      quoted += fmt::format(fmt::runtime(control_format), static_cast<int>(c));
      continue;
    }
    if (specials.find(c) != std::string_view::npos) {
      quoted += '\\';
    }
    quoted += c;
  }
  return quoted + '"';
}

} // namespace

std::string quote_sh(std::string_view text) {
  return is_plain_word(text) ? std::string(text) : "'" + replace_all(std::string(text), "'", R"('\'')") + "'";
}

std::string quote_csh(std::string_view text) {
  return replace_all(replace_all(quote_sh(text), "!", "\\!"), "\n", "\\\n");
}

std::string quote_fish(std::string_view text) {
  return "'" + replace_all(replace_all(std::string(text), "\\", "\\\\"), "'", "\\'") + "'";
}

std::string quote_lua(std::string_view text) { return double_quoted(text, R"(\")", "\\{:03d}"); }

std::string quote_tcl(std::string_view text) { return double_quoted(text, R"(\"$[]{})", "\\{:03o}"); }

std::string quote_yaml(std::string_view text) {
  YAML::Emitter emitter;
  emitter << YAML::DoubleQuoted << std::string(text);
  return emitter.c_str();
}

std::string shell_command(const Strings& arguments) {
  Strings quoted;
  std::ranges::transform(arguments, std::back_inserter(quoted), quote_sh);
  return join(quoted, " ");
}

std::optional<Strings> split_shell_words(std::string_view line) {
  Strings result;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (quote == 0 && has_text(" \t\n", {&c, 1})) {
      in_word = false;
      continue;
    }
    if (!in_word) {
      result.emplace_back();
      in_word = true;
    }
    const bool escapes =
        c == '\\' && i + 1 < line.size() && (quote == 0 || (quote == '"' && has_text("\"\\$`", line.substr(i + 1, 1))));
    if (escapes) {
      result.back() += line[++i];
    } else if (quote == 0 && (c == '\'' || c == '"')) {
      quote = c;
    } else if (quote != 0 && c == quote) {
      quote = 0;
    } else {
      result.back() += c;
    }
  }
  return quote == 0 ? std::optional(result) : std::nullopt;
}

} // namespace ompiup
