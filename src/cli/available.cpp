#include "cli/verbs.hpp"
#include "install/selection.hpp"
#include "source/index.hpp"

namespace ompiup::cli {
namespace {

std::vector<plan::Plan> live_plans(const install::Context& context) {
  std::vector<plan::Plan> plans;
  for (const auto& generation : install::live_generations(context)) {
    plans.push_back(generation.record.plan);
  }
  return plans;
}

Strings names_where(std::vector<plan::Plan> plans, const std::function<bool(const plan::Plan&)>& matches) {
  std::erase_if(plans, std::not_fn(matches));
  return names_of(plans);
}

int list_available(const Invocation& call) {
  const auto& context = call.context;
  source::Origins origins(context.profile.sources, context.recipes.releases, context.progress);
  const auto releases = source::list_releases(origins, context.recipes.releases);
  const auto plans = live_plans(context);
  Json json{{"from_index", releases.from_index}, {"releases", Json::array()}, {"nightlies", Json::array()}};
  std::vector<Strings> rows;
  for (auto version = releases.versions.rbegin(); version != releases.versions.rend(); ++version) {
    const auto installed =
        names_where(plans, [&](const auto& plan) { return !plan.development && plan.version == *version; });
    const auto text = release_spec(*version);
    json["releases"].push_back({{"version", text},
                                {"series", version->series()},
                                {"prerelease", version->is_prerelease()},
                                {"installed", installed}});
    if (rows.empty() || rows.back().front() != version->series()) {
      rows.push_back({version->series(), ""});
    }
    rows.back().back() += text + (installed.empty() ? " " : "* ");
  }
  rows.push_back({"nightly", ""});
  for (const auto& entry : context.recipes.releases.branches) {
    const auto installed = names_where(
        plans, [&](const auto& plan) { return plan.resolved_spec.starts_with("nightly:" + entry.first + "-"); });
    json["nightlies"].push_back({{"branch", entry.first}, {"installed", installed}});
    rows.back().back() += entry.first + (installed.empty() ? " " : "* ");
  }
  call.console.print_json(json);
  call.console.print_table(rows);
  call.console.say(
      fmt::format("\n{}The releases are from {}.", plans.empty() ? "" : "A * marks what is installed. ",
                  releases.from_index ? "upstream's index" : "the built-in list, so there may be newer ones"));
  return 0;
}

} // namespace

Action define_available(CLI::App& verb) {
  verb.description("List the releases and nightly branches, and which are installed");
  verb.footer("Example:\n  ompiup available --json");
  return list_available;
}

} // namespace ompiup::cli
