#include "diagnose/explainer.hpp"

#include "recipe/recipe_files.hpp"

namespace ompiup::diagnose {
namespace {

constexpr const char* k_release = R"((?:[Oo]pen ?-?MPI|openmpi)[)/ -]{1,2}v?([1-9]\.\d{1,2}\.\d{1,2})\b)";

std::vector<recipe::Signature> read_signatures(const recipe::Assets& assets) {
  std::vector<recipe::Signature> signatures;
  from_node(recipe::RecipeFiles(assets).read("signatures"), signatures);
  return signatures;
}

Strings expressions_of(const std::vector<recipe::Signature>& signatures, const recipe::ReportRecipe& report) {
  Strings expressions{report.trouble, report.success, k_release};
  for (const auto& signature : signatures) {
    for (const auto* list : {&signature.any, &signature.with, &signature.unless}) {
      std::ranges::for_each(*list, [&](const auto& expression) { append_unique(expressions, expression); });
    }
  }
  return expressions;
}

} // namespace

Explainer::Explainer(const recipe::Recipes& recipes, const recipe::Assets& assets)
    : m_recipes(recipes), m_signatures(read_signatures(assets)),
      m_expressions(expressions_of(m_signatures, recipes.environment.report)), m_patterns(m_expressions) {}

void Explainer::read(const Passage& passage) {
  for (const auto index : m_patterns.found_in(passage.text)) {
    const auto& expression = m_expressions[index];
    if (const auto match = m_evidence.contains(expression) ? std::nullopt : Pattern(expression).search(passage.text)) {
      m_evidence[expression] = passage.lines_around(match->begin, match->end);
    }
  }
}

std::string Explainer::evidence_of(const std::string& expression) const {
  return m_evidence.contains(expression) ? m_evidence.at(expression) : "";
}

std::string Explainer::fix_of(const recipe::Signature& signature, const std::optional<Version>& release) const {
  for (const auto& [releases, fix] : signature.fixes) {
    if (!releases || (release && releases->contains(*release))) {
      return fix;
    }
  }
  const auto rule = std::ranges::find_if(
      m_recipes.rules, [&](const recipe::Rule& each) { return each.id == signature.rule && !each.fix.empty(); });
  return rule == m_recipes.rules.end() ? "" : rule->fix;
}

Explanation Explainer::finish(const std::optional<Version>& release) {
  m_text.finish();
  const auto& report = m_recipes.environment.report;
  Explanation explanation{.first_trouble = m_evidence.contains(report.success) ? "" : evidence_of(report.trouble),
                          .release =
                              release ? release : Version::parse(Pattern(k_release).capture(evidence_of(k_release)))};
  const auto is_seen = [&](const std::string& expression) { return m_evidence.contains(expression); };
  auto& findings = explanation.findings;
  for (const auto& signature : m_signatures) {
    Strings evidence;
    for (const auto& expression : signature.any) {
      if (is_seen(expression)) {
        append_unique(evidence, evidence_of(expression));
      }
    }
    if (!evidence.empty() && std::ranges::all_of(signature.with, is_seen) &&
        std::ranges::none_of(signature.unless, is_seen) &&
        std::ranges::find(findings, signature.id, &Finding::id) == findings.end()) {
      findings.push_back({.id = signature.id,
                          .severity = signature.severity,
                          .cause = signature.cause,
                          .fix = fix_of(signature, explanation.release),
                          .evidence = evidence});
    }
  }
  std::ranges::stable_partition(findings, [](const Finding& finding) { return finding.severity == Severity::error; });
  return explanation;
}

} // namespace ompiup::diagnose
