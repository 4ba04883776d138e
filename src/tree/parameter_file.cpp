#include "tree/parameter_file.hpp"

#include "base/pattern.hpp"

namespace ompiup::tree {

ParameterValues parse_parameter_file(const std::string& text) {
  static const Pattern k_block_comment(R"((?s)^[ \t]*/\*.*?\*/)");
  static const Pattern k_setting(R"([ \t]*([\w.-]+)[ \t]*=(.*))");
  ParameterValues values;
  for (const auto& line : lines(k_block_comment.replace(text, ""))) {
    if (const auto setting = k_setting.parse(line)) {
      values[setting->front()] = trim(setting->back());
    }
  }
  return values;
}

} // namespace ompiup::tree
