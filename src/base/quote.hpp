#pragma once

#include "base/text.hpp"

namespace ompiup {

// Each gives one word that the language reads back as exactly `text`.
std::string quote_sh(std::string_view text);
std::string quote_csh(std::string_view text);
std::string quote_fish(std::string_view text);
std::string quote_lua(std::string_view text);
std::string quote_tcl(std::string_view text);
std::string quote_yaml(std::string_view text);

std::string shell_command(const Strings& arguments);

// The words of a command line by the shell's quoting rules, with nothing expanded. Null if a quote is left open.
std::optional<Strings> split_shell_words(std::string_view line);

} // namespace ompiup
