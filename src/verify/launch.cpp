#include "verify/launch.hpp"

namespace ompiup::verify {
namespace {

std::vector<Rank> ranks_in(const std::string& output) {
  static const Pattern k_answer(R"(@@ (\S+) (\d+) (\S+) (.*))");
  std::map<std::pair<std::string, std::string>, Rank> ranks; // by process, since a wrong PMI makes each one rank 0
  for (const auto& line : lines(output)) {
    if (const auto answer = k_answer.groups(line)) {
      auto& rank = ranks[{answer->at(0), answer->at(1)}];
      rank.host = answer->at(0);
      if (answer->at(2) == "library") {
        rank.libraries.insert(answer->at(3));
      } else {
        rank.answers[answer->at(2)] = answer->at(3);
      }
    }
  }
  std::vector<Rank> listed;
  std::ranges::transform(ranks, std::back_inserter(listed), [](const auto& entry) { return entry.second; });
  return listed;
}

std::vector<Link> links_of(const std::vector<Rank>& ranks) {
  std::vector<Link> links;
  for (const auto& rank : ranks) {
    if (const auto figures = words(rank.answer("speed")); figures.size() == 2) {
      links.push_back({.from = rank.host,
                       .to = rank.answer("peer"),
                       .latency_us = std::strtod(figures[0].c_str(), nullptr),
                       .bandwidth_mb_s = std::strtod(figures[1].c_str(), nullptr),
                       .is_tcp = rank.answer("tcp") == "yes",
                       .device = rank.answer("device")});
    }
  }
  return links;
}

} // namespace

Launch Launch::read(const std::string& name, os::Outcome outcome, const recipe::EnvironmentRecipe& recipe) {
  static const Pattern k_answer_line(R"(^@@ .*\n)");
  Launch launch{.name = name, .ranks = ranks_in(outcome.out)};
  launch.links = links_of(launch.ranks);
  outcome.out = k_answer_line.replace(outcome.out, "");
  const auto said = outcome.text();
  for (const auto& component : recipe.selection.capture_all(said)) {
    launch.selected.insert(component);
  }
  for (const auto& list : recipe.lanes.capture_all(said)) {
    for (const auto& lane : words(list)) {
      if (const auto parts = split(lane, "/"); parts.size() == 2) {
        launch.protocols.emplace(parts.back(), parts.front());
      }
    }
  }
  if (const auto provider = recipe.provider.capture(said); !provider.empty()) {
    launch.protocols.emplace("", provider);
  }
  outcome.out = recipe.selection_noise.replace(outcome.out, "");
  outcome.err = recipe.selection_noise.replace(outcome.err, "");
  launch.outcome = std::move(outcome);
  return launch;
}

Strings Launch::answers(const std::string& test) const {
  Strings given;
  for (const auto& rank : ranks) {
    if (rank.answers.contains(test)) {
      given.push_back(rank.answers.at(test));
    }
  }
  return given;
}

std::string Launch::transport(const Link& link) const {
  Strings parts(selected.begin(), selected.end());
  const auto first_device = link.device.substr(0, link.device.find(','));
  if (link.is_tcp) {
    parts.emplace_back("tcp");
  } else if (link.from == link.to) {
    parts.emplace_back("within the node");
  } else if (protocols.contains(first_device) || protocols.contains("")) {
    parts.push_back(protocols.at(protocols.contains(first_device) ? first_device : ""));
  } else if (!link.device.empty()) {
    parts.emplace_back("rdma");
  }
  if (link.from != link.to) {
    parts.push_back(link.device.empty() ? "over a device that counts no packets" : "over " + link.device);
  }
  return join(parts, " ");
}

} // namespace ompiup::verify
