#pragma once

#include <map>
#include <string>
#include <vector>

namespace ompiup {

using TemplateValues = std::map<std::string, std::string>;

struct TemplateData {
  TemplateValues values; // an empty value is false in a section
  std::map<std::string, std::vector<TemplateValues>> lists;
};

// Renders a Mustache template. Values go in unchanged: quoting them for the output's language is the caller's job.
std::string render(const std::string& source, const TemplateData& data);

} // namespace ompiup
