#include "diagnose/advice.hpp"

#include "base/render.hpp"

#include <fmt/format.h>

namespace ompiup::diagnose {
namespace {

std::string fix_of(const recipe::Signature& signature, const std::vector<recipe::Rule>& rules,
                   const std::optional<ReleaseSpan>& span) {
  for (const auto& [releases, fix] : signature.fixes) {
    if (!releases || (span && releases->contains(span->oldest) && releases->contains(span->newest))) {
      return fix;
    }
  }
  const auto rule = std::ranges::find_if(
      rules, [&](const recipe::Rule& each) { return each.id == signature.rule && !each.fix.empty(); });
  return rule == rules.end() ? "" : rule->fix;
}

Strings last_lines_above(const Event& event) {
  constexpr std::size_t k_shown = 4;
  static const Pattern k_word("[A-Za-z]{2}");
  auto above = lines(event.field("above"));
  std::erase_if(above, [](const std::string& line) { return !k_word.found_in(line); });
  return last_few(above, k_shown);
}

} // namespace

Finding finding_for(const Candidate& candidate, const std::vector<recipe::Rule>& rules,
                    const std::optional<ReleaseSpan>& releases) {
  const auto& signature = *candidate.signature;
  const auto& event = candidate.sighting->event;
  const TemplateData data{.values = event.fields};
  Finding finding{.id = signature.id,
                  .severity = signature.severity,
                  .cause = render(signature.cause, data),
                  .fix = render(fix_of(signature, rules, releases), data),
                  .evidence = signature.shows_above ? last_lines_above(event) : Strings{},
                  .confidence = signature.confidence};
  append(finding.evidence, event.evidence);
  if (candidate.sighting->count > 1) {
    finding.evidence.push_back(fmt::format("(and {} more like it)", candidate.sighting->count - 1));
  }
  if (signature.confidence != Confidence::unknown) {
    finding.fault = signature.fault;
  }
  if (candidate.is_promoted) {
    finding.severity = Severity::error;
    finding.confidence = Confidence::likely;
  }
  return finding;
}

} // namespace ompiup::diagnose
