#include "base/render.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

#include <kainjow/mustache.hpp>

namespace ompiup {
namespace {

namespace mustache = kainjow::mustache;

mustache::data to_object(const TemplateValues& values) {
  mustache::data object;
  for (const auto& [name, value] : values) {
    object.set(name, value.empty() ? mustache::data(false) : mustache::data(value));
  }
  return object;
}

} // namespace

std::string render(const std::string& source, const TemplateData& data) {
  if (!has_text(source, "{{")) {
    return source;
  }
  mustache::mustache compiled(source);
  compiled.set_custom_escape([](const std::string& text) { return text; });

  auto context = to_object(data.values);
  for (const auto& [name, rows] : data.lists) {
    mustache::data list(mustache::data::type::list);
    for (const auto& row : rows) {
      list.push_back(to_object(row));
    }
    context.set(name, list);
  }
  auto text = compiled.render(context);
  if (!compiled.is_valid()) {
    throw Error(ExitCode::usage, "bad-template", "cannot render a template: " + compiled.error_message(),
                "correct the site's copy of the template, or delete it to use the built-in one");
  }
  return text;
}

} // namespace ompiup
