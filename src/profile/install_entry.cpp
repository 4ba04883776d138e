#include "profile/install_entry.hpp"

#include "base/error.hpp"
#include "profile/toolchain.hpp"

namespace ompiup::profile {
namespace {

struct EntryKeys {
  std::vector<yaml::Node> specs;
  std::vector<yaml::Node> toolchains;
  std::vector<bool> debug;
  BuildFlags flags{.listed = true};

  std::vector<yaml::Field> fields() {
    const auto read_debug = [this](const yaml::Node& node) {
      for (const auto& item : node.items()) {
        bool flag = false;
        from_node(item, flag);
        debug.push_back(flag);
      }
    };
    const auto read_name = [this](const yaml::Node& node) {
      flags.name = node.text();
      yaml::located(node, [&] { validate_name(flags.name); });
    };
    return {{"spec", [this](const yaml::Node& node) { specs = node.items(); }},
            {"toolchain", [this](const yaml::Node& node) { toolchains = node.items(); }},
            {"debug", read_debug},
            {"name", read_name},
            {"prefix", [this](const yaml::Node& node) { flags.prefix = node.path().string(); }},
            {"sha256", flags.sha256}};
  }
};

constexpr std::size_t k_max_installs = 5000;

// `profile` is one to try the entry's keys on.
EntryKeys read_entry(const yaml::Node& node, Profile& profile, const recipe::Recipes& recipes) {
  EntryKeys keys;
  if (node.is_map()) {
    apply_settings(profile, node, recipes, std::nullopt, keys.fields());
  } else if (!node.is_list() && has_text(node.text(), ", ") && !has_text(node.text(), "/")) {
    node.fail(fmt::format("`{}` is read as one spec", node.text()), fmt::format("write `[{}]`", node.text()));
  } else {
    keys.specs = node.items();
  }
  if (keys.specs.empty()) {
    node.fail("this install has no `spec`", "say which Open MPI it is, such as `spec: 5.0.7`");
  }
  for (const auto& toolchain : keys.toolchains) {
    yaml::located(toolchain, [&] { apply_toolchain(profile, toolchain.text()); });
  }
  return keys;
}

} // namespace

Spec InstallEntry::spec() const {
  const auto text = spec_node.text();
  const bool needs_expanding = !has_text(text, "://") && (text.starts_with('~') || has_text(text, "$"));
  return Spec::parse_from(spec_node.directory(), needs_expanding ? spec_node.path().string() : text);
}

void InstallEntry::apply_to(Profile& profile, const recipe::Recipes& recipes,
                            const std::optional<Version>& release) const {
  if (node.is_map()) {
    apply_settings(profile, node, recipes, release, EntryKeys().fields());
  }
  profile.debug = debug.value_or(profile.debug);
}

std::vector<InstallEntry> install_entries(const Profile& profile, const recipe::Recipes& recipes) {
  std::vector<InstallEntry> entries;
  auto trial = profile;
  for (const auto& node : profile.installs ? profile.installs->items() : std::vector<yaml::Node>{}) {
    trial.configure = profile.configure; // the one list that has a limit and appends
    const auto keys = read_entry(node, trial, recipes);
    const auto toolchains = std::max<std::size_t>(1, keys.toolchains.size());
    const auto debug_modes = std::max<std::size_t>(1, keys.debug.size());
    if (entries.size() + keys.specs.size() * toolchains * debug_modes > k_max_installs) {
      node.fail(fmt::format("`installs` multiplies out to more than {}", k_max_installs), "split the profile");
    }
    for (const auto& spec : keys.specs) {
      for (std::size_t t = 0; t < toolchains; ++t) {
        for (std::size_t d = 0; d < debug_modes; ++d) {
          auto& entry = entries.emplace_back(InstallEntry{.node = node, .spec_node = spec, .flags = keys.flags});
          entry.flags.toolchain = keys.toolchains.empty() ? "" : keys.toolchains[t].text();
          entry.debug = keys.debug.empty() ? std::nullopt : std::optional<bool>(keys.debug[d]);
        }
      }
    }
  }
  return entries;
}

} // namespace ompiup::profile
