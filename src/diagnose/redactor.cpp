#include "diagnose/redactor.hpp"

#include "os/http.hpp"

namespace ompiup::diagnose {
namespace {

// One may be a part of another, whose rest would then show.
Strings longest_first(Strings texts) {
  std::ranges::stable_sort(texts, std::greater(), [](const std::string& text) { return text.size(); });
  return texts;
}

} // namespace

void Redactor::hide_secrets_in(const os::Environment::Variables& variables, const recipe::ReportRecipe& recipe) {
  constexpr std::size_t k_shortest_secret = 6; // a shorter one would blot out common words
  for (const auto& [name, value] : variables) {
    if (value.size() >= k_shortest_secret && recipe.secret_names.found_in(name)) {
      m_secrets.push_back(value);
    }
  }
}

void Redactor::hide_user(const std::string& name) {
  if (!name.empty() && name != "root") {
    m_aliases.emplace(name, "user");
  }
}

void Redactor::hide_host(const std::string& name) {
  const auto dot = name.find('.');
  const bool is_address = Pattern(R"([\d.]+)").matches(name);
  const auto own = is_address ? name : name.substr(0, dot);
  if (own != "localhost" && !own.empty() && !m_aliases.contains(own)) {
    m_aliases[own] = fmt::format("host{}", ++m_hosts);
  }
  if (!is_address && dot != std::string::npos && dot + 1 < name.size()) {
    m_aliases[name.substr(dot + 1)] = "example.org";
  }
}

void Redactor::hide_hosts_in(const std::string& text) {
  for (const char* form :
       {R"(\[([A-Za-z][\w.-]*):\d+[\]:])", R"((?:Local host|Host|Node|on node):? +([A-Za-z][\w.-]*\w))",
        R"(^[ \t]*([\w.-]+)[ \t]+(?:slots|max[_-]slots)=)"}) {
    for (const auto& name : Pattern(form).capture_all(text)) {
      hide_host(name);
    }
  }
}

// In one pass, since an alias such as `host1` may also be a real name.
std::string Redactor::with_aliases(std::string_view text) const {
  const Pattern names(fmt::format(R"((?:\b|_)(\Q{}\E)(?:\b|_))", join(longest_first(keys_of(m_aliases)), R"(\E|\Q)")));
  std::string result;
  while (const auto match = names.search(text)) {
    const auto start = static_cast<std::size_t>(match->group.data() - text.data());
    result.append(text.substr(0, start)).append(m_aliases.at(std::string(match->group)));
    text.remove_prefix(start + match->group.size());
  }
  return result.append(text);
}

std::string Redactor::apply(std::string text) const {
  for (const auto& secret : longest_first(m_secrets)) {
    text = replace_all(text, secret, "[hidden]");
  }
  text = os::without_credentials(text);
  return m_aliases.empty() ? text : with_aliases(text);
}

std::string allowed_variables(const os::Environment& environment, const recipe::ReportRecipe& recipe) {
  std::string text;
  for (const auto& [name, value] : environment.variables()) {
    if (matches_any_glob(name, recipe.variables) && !recipe.secret_names.found_in(name)) {
      text += fmt::format("{}={}\n", name, value);
    }
  }
  return text;
}

} // namespace ompiup::diagnose
