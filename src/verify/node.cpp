#include "verify/node.hpp"

namespace ompiup::verify {
namespace {

std::string short_name(const std::string& name) { return name.substr(0, name.find('.')); }

void add_port(Node& node, const std::string& text, const recipe::Recipes& recipes) {
  static const Pattern k_port(R"((.*?)\|(\d{1,4})\|(.*?)\|(.*?)\|(.*?)\|(.*))");
  const auto fields = k_port.parse(text);
  if (!fields) {
    return;
  }
  const bool is_software = fields->at(2) == "software";
  site::Port port{.device = fields->at(0),
                  .driver = is_software ? "" : fields->at(2),
                  .number = std::stoi(fields->at(1)),
                  .link_layer = fields->at(3),
                  .is_software = is_software};
  port.set_node_type(fields->at(4));
  port.set_state(fields->at(5));
  port.classify(recipes.fabrics);
  node.ports.push_back(port);
}

} // namespace

std::string Node::label() const {
  return host.empty() || short_name(host) == short_name(name) ? name : fmt::format("{} ({})", name, host);
}

bool Node::is_renamed_by_slurm() const { return !slurm_name.empty() && short_name(slurm_name) != short_name(host); }

std::map<std::string, Node> parse_probes(const std::string& output, const recipe::Recipes& recipes) {
  static const Pattern k_line(R"(@@ (\S+) (\w+) (.*))");
  static const Pattern k_sum(R"((.*) (\d+ \d+))");
  std::map<std::string, Node> nodes;
  for (const auto& line : lines(output)) {
    const auto fields = k_line.groups(line);
    if (!fields) {
      continue;
    }
    const auto& kind = fields->at(1);
    const auto& text = fields->at(2);
    auto& node = nodes[fields->front()];
    node.host = fields->front();
    if (kind == "node") {
      node.slurm_name = text;
    } else if (kind == "memlock") {
      node.memlock = text;
    } else if (kind == "port") {
      add_port(node, text, recipes);
    } else if (kind == "lacks") {
      node.missing_libraries.insert(text);
    } else if (kind == "end") {
      node.has_ended_answer = true;
    } else if (const auto sum = k_sum.parse(text); sum && kind == "file") {
      node.sums[sum->front()] = sum->back();
    }
  }
  return nodes;
}

void Complaints::add(const std::string& node, const std::string& fault) {
  if (m_faults.emplace(node, fault).second) {
    m_nodes[fault].push_back(node);
  }
}

std::string Complaints::text() const {
  Strings groups;
  for (const auto& [fault, nodes] : m_nodes) {
    groups.push_back(fmt::format("{}: {}", some_of(nodes), fault));
  }
  constexpr std::size_t k_shown = 8;
  if (const auto all = groups.size(); all > k_shown) {
    groups.resize(k_shown);
    groups.push_back(fmt::format("and {} more faults, which --json lists", all - k_shown));
  }
  return join(groups, "; ");
}

std::string some_of(const Strings& names) {
  constexpr std::size_t k_shown = 12;
  if (names.size() <= k_shown) {
    return join(names, ", ");
  }
  return fmt::format("{} and {} more", fmt::join(std::span(names).first(k_shown), ", "), names.size() - k_shown);
}

} // namespace ompiup::verify
