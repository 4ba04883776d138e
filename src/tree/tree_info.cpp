#include "tree/tree_info.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "base/quote.hpp"

namespace ompiup::tree {
namespace {

// From 2.0 a value that holds a colon is put in quotes.
std::string unquoted(const std::string& value) {
  const bool quoted = value.size() > 2 && value.starts_with('"') && value.ends_with('"') && has_text(value, ":");
  return quoted ? value.substr(1, value.size() - 2) : value;
}

std::string output_of(const os::Command& command) {
  const auto outcome = os::capture(command, std::size_t{32} << 20);
  if (!outcome.ok()) {
    auto complaint = lines(outcome.err);
    complaint.resize(std::min<std::size_t>(complaint.size(), 8));
    throw Error({.code = ExitCode::check_failed,
                 .id = "info-failed",
                 .message = fmt::format("`{}` {}", command.arguments.front(), outcome.describe()),
                 .hint = "if one release was installed over another there, `ompiup purge` takes the leftovers out",
                 .details = complaint});
  }
  return outcome.out;
}

} // namespace

void TreeInfo::add_ompi_info(const std::string& text) {
  static const Pattern k_component(R"(mca:([^:]+):([^:]+):version:.*)");
  static const Pattern k_parameter(R"(mca:[^:]+:[^:]+:param:([^:]+):(value|source|data_source):(.*))");
  static const Pattern k_property(R"((config:cli|[^"]*?):("[^"]*"|[^:]*|\s*'.*))");
  output += text;
  for (const auto& line : lines(text)) {
    if (!line.starts_with("mca:")) {
      if (const auto property = k_property.parse(line)) {
        properties[property->front()] = unquoted(property->back());
      }
    } else if (const auto component = k_component.parse(line)) {
      components.insert(component->front() + "/" + component->back());
    } else if (const auto parameter = k_parameter.parse(line)) {
      auto& state = parameters[parameter->front()];
      if ((*parameter)[1] == "value") {
        state.value = unquoted(parameter->back());
      } else {
        state.source = unquoted(parameter->back());
      }
    }
  }
}

void TreeInfo::add_prte_info(const std::string& text) {
  // prte_info has no parsable output, and it wraps its lines at spaces.
  static const Pattern k_component(R"((\w+): (\w+) \(MCA v.*)");
  static const Pattern k_parameter(
      R"re(\w+(?: \w+)?: (?:parameter )?"([\w.-]+)" \(current value: "(.*?)", data source: (\w+).*)re");
  // That of Open MPI 6 lists no components, but shows those that have parameters.
  static const Pattern k_owner(R"((\w+) (\w+): parameter .*)");
  static const Pattern k_entry_start(R"(^ *(?:PRTE )?MCA )");
  const bool lists_components = has_text(text, "(MCA");
  for (const auto& wrapped : split(k_entry_start.replace(text, "\x01"), "\x01")) {
    const auto entry = join(words(wrapped), " ");
    if (const auto component = k_component.parse(entry)) {
      components.insert(component->front() + "/" + component->back());
    } else if (const auto parameter = k_parameter.parse(entry)) {
      launcher_parameters[parameter->front()] = {.value = (*parameter)[1], .source = parameter->back()};
    }
    if (const auto owner = k_owner.parse(entry); owner && !lists_components && owner->back() != "base") {
      components.insert(owner->front() + "/" + owner->back());
    }
  }
}

std::string TreeInfo::property(const std::string& name) const {
  const auto found = properties.find(name);
  return found == properties.end() ? "" : found->second;
}

std::optional<Version> TreeInfo::version() const { return Version::parse(property("ompi:version:full")); }

Strings TreeInfo::configure_arguments() const { return split_shell_words(property("config:cli")).value_or(Strings{}); }

TreeInfo query_tree(const fs::path& tree, const os::Environment& environment, std::chrono::seconds timeout) {
  TreeInfo info;
  os::Command command{.environment = environment, .timeout = timeout};
  command.arguments = {(tree / "bin/ompi_info").string(), "--all", "--parsable"};
  info.add_ompi_info(output_of(command));
  // Before 2.0, `--all` leaves out the list of components.
  if (info.components.empty()) {
    command.arguments = {(tree / "bin/ompi_info").string(), "--parsable"};
    info.add_ompi_info(output_of(command));
  }
  for (const char* name : {"prte_info", "prte-info"}) {
    if (os::is_program(tree / "bin" / name)) {
      command.arguments = {(tree / "bin" / name).string(), "--all"};
      info.add_prte_info(output_of(command));
      break;
    }
  }
  return info;
}

} // namespace ompiup::tree
