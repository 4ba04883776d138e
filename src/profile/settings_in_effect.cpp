#include "profile/settings_in_effect.hpp"

#include "base/quote.hpp"
#include "os/http.hpp"

namespace ompiup::profile {
namespace {

class SettingCollector {
public:
  void add(const Strings& path, const yaml::Node& node) {
    static const Strings k_appending{"configure", "patches", "overrides"};
    const bool appends = path.size() == 1 && contains(k_appending, path.front());
    const bool is_feature = path.size() == 2 && path.front() == "features";
    if (path == Strings{"extends"} || (node.is_null() && !holds_user_names(path))) {
      return;
    }
    if (appends || path == Strings{"installs"}) {
      if (!appends) {
        forget(path);
      }
      for (const auto& item : node.items()) {
        m_settings.push_back({.path = path, .value = shown(item), .origin = item.origin(), .is_item = true});
      }
    } else if (node.is_map() && !is_feature) {
      for (const auto& [name, value] : node.entries()) {
        auto below = path;
        below.push_back(name);
        if (!holds_user_names(below)) {
          below.back() = replace_all(to_lower(name), "-", "_");
        }
        add(below, value);
      }
    } else {
      set(path, shown(node), node.origin());
    }
  }

  void set(const Strings& path, const std::string& value, const std::string& origin) {
    forget(path);
    m_settings.push_back({.path = path, .value = value, .origin = origin});
  }

  // Records the final value of a setting. Its origin is `flag` if that is not empty, else the profile that gave the
  // setting, else the default.
  void set_resolved(const Strings& path, const std::string& value, const std::string& flag) {
    std::string origin = "the default";
    if (!flag.empty()) {
      origin = flag;
    } else if (const auto given = std::ranges::find(m_settings, path, &Setting::path); given != m_settings.end()) {
      origin = given->origin;
    }
    set(path, value, origin);
  }

  void forget(const Strings& path) {
    std::erase_if(m_settings, [&](const Setting& each) { return each.path == path; });
  }

  std::vector<Setting> sorted() {
    std::ranges::stable_sort(m_settings, {}, &Setting::path);
    return m_settings;
  }

private:
  static bool holds_user_names(const Strings& path) {
    return path.size() >= 2 && contains(Strings{"mca", "env", "prepend", "toolchains"}, path[path.size() - 2]);
  }

  static std::string shown(const yaml::Node& node) { return os::without_credentials(node.one_line()); }

  std::vector<Setting> m_settings;
};

} // namespace

std::vector<Setting> settings_in_effect(const ProfileStack& stack) {
  SettingCollector settings;
  for (const auto& layer : stack.system_layers()) {
    settings.add({}, layer);
  }
  if (!stack.may_use_system_directories()) {
    settings.forget({"root"});
    settings.forget({"modules", "dir"});
    settings.forget({"installs"});
    settings.forget({"default"});
  }
  for (const auto& layer : stack.chosen_layers()) {
    settings.add({}, layer);
  }
  const auto profile = stack.resolve();
  const auto& flags = stack.flags();
  settings.set_resolved({"root"}, quote_yaml(profile.root.string()), flags.root.empty() ? "" : "--root or OMPIUP_ROOT");
  settings.set_resolved({"cache", "dir"}, quote_yaml(profile.cache.string()),
                        flags.cache.empty() ? "" : "--cache or OMPIUP_CACHE");
  settings.set_resolved({"modules", "dir"}, quote_yaml(profile.modules.directory.string()), "");
  if (!flags.mirrors.empty()) {
    Strings mirrors;
    for (const auto& mirror : profile.sources.mirrors) {
      mirrors.push_back(quote_yaml(os::without_credentials(mirror)));
    }
    settings.set({"sources", "mirrors"}, fmt::format("[{}]", join(mirrors, ", ")), "--mirror or OMPIUP_MIRROR first");
  }
  return settings.sorted();
}

} // namespace ompiup::profile
