#include "verify/node_libraries.hpp"

#include "os/elf.hpp"
#include "os/files.hpp"

namespace ompiup::verify {
namespace {

using FilesByHost = std::map<std::string, std::set<fs::path>>;

std::string stem_of(const fs::path& library) {
  static const Pattern k_stem(R"(^(.*?\.so))");
  return k_stem.capture(library.filename().string());
}

bool is_of_a_feature(const std::string& stem, const recipe::Recipes& recipes) {
  return std::ranges::any_of(recipes.features, [&](const recipe::FeatureRecipe& feature) {
    return feature.find && std::ranges::any_of(feature.find->libraries,
                                               [&](const auto& name) { return stem == fmt::format("lib{}.so", name); });
  });
}

// The sum that most nodes have for each library, by its stem. The first node's breaks a tie.
std::map<std::string, std::string> usual_sums(const Nodes& nodes, const FilesByHost& loaded) {
  std::map<std::string, std::map<std::string, std::size_t>> votes;
  std::map<std::string, std::string> usual;
  for (const auto& node : nodes) {
    for (const auto& file : loaded.at(node.host)) {
      const auto stem = stem_of(file);
      auto& counts = votes[stem];
      auto& leader = usual.try_emplace(stem, node.sum_of(file)).first->second;
      const auto count = ++counts[node.sum_of(file)];
      if (count > counts[leader]) {
        leader = node.sum_of(file);
      }
    }
  }
  return usual;
}

} // namespace

fs::path main_library(Session& session) {
  if (const auto* job = session.job()) {
    const auto loaded = std::ranges::find(job->loaded_files, "libmpi.so", stem_of);
    if (loaded != job->loaded_files.end()) {
      return *loaded;
    }
  }
  const auto& tree = session.tree().path;
  return os::real_path(tree / tree::library_directory(tree) / "libmpi.so");
}

Paths plugins_with_outside_libraries(const fs::path& library_directory) {
  Paths chosen;
  std::set<std::string> covered;
  for (const auto& plugin : os::expand_glob(library_directory, "openmpi/*.so")) {
    const auto before = covered.size();
    for (const auto& library : os::read_linkage(plugin).value_or(os::Linkage{}).needed) {
      if (!os::is_present(library_directory / library)) {
        covered.insert(library);
      }
    }
    if (covered.size() > before) {
      chosen.push_back(plugin);
    }
  }
  return chosen;
}

Complaints nodes_with_other_libraries(NodeSession& cluster, const std::vector<Launch>& launches) {
  auto& session = cluster.local();
  FilesByHost loaded;
  std::set<fs::path> files;
  for (const auto& launch : launches) {
    for (const auto& rank : launch.ranks) {
      loaded[rank.host].insert(rank.libraries.begin(), rank.libraries.end());
      files.insert(rank.libraries.begin(), rank.libraries.end());
    }
  }
  const Questions questions{.sums = {files.begin(), files.end()}};
  const auto here = cluster.probe_this_host(questions);
  auto nodes = cluster.probe(questions);
  std::erase_if(nodes, [&](const Node& node) { return !node.silence.empty() || !loaded.contains(node.host); });
  const auto usual = usual_sums(nodes, loaded);
  const auto tree = os::real_path(session.tree().path);
  const auto live = os::real_path(session.tree().prefix);
  Complaints complaints;
  Strings others;
  for (const auto& node : nodes) {
    std::set<std::string> like_peers; // a node may load two versions of one library
    for (const auto& file : loaded.at(node.host)) {
      if (node.sum_of(file) == usual.at(stem_of(file))) {
        like_peers.insert(stem_of(file));
      }
    }
    for (const auto& file : loaded.at(node.host)) {
      const auto stem = stem_of(file);
      const bool in_tree = is_within(file, tree);
      const bool differs_from_ours = in_tree && node.sum_of(file) != here.sum_of(file);
      const bool from_other_install = !in_tree && (stem == "libmpi.so" || is_within(file, live));
      if (differs_from_ours || from_other_install) {
        complaints.add(node.label(), fmt::format("it loads a `{}` that is not this build's", file));
      } else if (in_tree || like_peers.contains(stem)) {
        continue;
      } else if (is_of_a_feature(stem, session.recipes())) {
        complaints.add(node.label(), fmt::format("it loads a `{}` that differs from its peers'", file));
      } else {
        append_unique(others, stem);
      }
    }
  }
  if (!others.empty()) {
    session.report().findings.push_back({.id = "nodes-differ",
                                         .cause = "the nodes have different copies of " + join(others, ", "),
                                         .fix = "boot them from one image"});
  }
  return complaints;
}

} // namespace ompiup::verify
