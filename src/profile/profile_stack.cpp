#include "profile/profile_stack.hpp"

#include "base/error.hpp"
#include "os/files.hpp"
#include "os/http.hpp"
#include "yaml/typed_path.hpp"

namespace ompiup::profile {
namespace {

constexpr std::size_t k_max_profile_bytes = std::size_t{1} << 20;
constexpr std::size_t k_max_layers = 32;

recipe::Asset read_profile(const fs::path& file) {
  auto text = os::read_file(file, k_max_profile_bytes + 1);
  if (text.size() > k_max_profile_bytes) {
    throw Error(ExitCode::usage, "bad-profile", fmt::format("`{}` is larger than 1 MiB", file),
                "check that it is the file you meant");
  }
  return {.text = std::move(text), .label = file.string(), .directory = file.parent_path()};
}

std::optional<fs::path> yaml_file(const fs::path& stem) {
  for (const char* extension : {".yaml", ".yml"}) {
    if (os::is_file(stem.string() + extension)) {
      return stem.string() + extension;
    }
  }
  return std::nullopt;
}

bool is_readable_source(const fs::path& file) { return os::is_present(os::real_path(file)) || os::is_link(file); }

// A bare word names a shipped profile in preference to a file, so that a home.yaml can say `extends: home`.
std::optional<recipe::Asset> find_profile(const std::string& name, const fs::path& file, const recipe::Assets& assets) {
  const bool is_bare_word = !has_text(name, "/");
  if (is_bare_word) {
    if (auto shipped = assets.find("profiles/" + name + ".yaml")) {
      return shipped;
    }
  }
  if (is_readable_source(file) && !os::is_dir(file)) {
    return read_profile(file);
  }
  if (!is_bare_word) {
    return std::nullopt;
  }
  return assets.find("profiles/" + to_lower(name) + ".yaml");
}

std::string hint_for_missing(const std::string& name, const recipe::Assets& assets) {
  const auto shipped = assets.stems_in("profiles");
  return suggest(name, shipped, "give the path of a file, or one of " + join(shipped, ", "));
}

// `chain` holds the profiles that led here, to catch a loop.
void add_layers(std::vector<yaml::Node>& layers, const recipe::Asset& profile, const recipe::Assets& assets,
                Strings chain) {
  const auto layer = yaml::Node::parse(profile.text, profile.label, profile.directory);
  chain.push_back(os::real_path(profile.label).string());
  for (const auto& [key, value] : layer.entries()) {
    if (to_lower(key) != "extends") {
      continue;
    }
    for (const auto& parent_name : value.items()) {
      const auto parent = find_profile(parent_name.text(), parent_name.path(), assets);
      if (!parent) {
        parent_name.fail(fmt::format("there is no profile `{}`", parent_name.text()),
                         hint_for_missing(parent_name.text(), assets));
      }
      if (contains(chain, os::real_path(parent->label).string())) {
        parent_name.fail(fmt::format("`extends` loops back to `{}`", parent->label),
                         "remove one `extends` of the loop");
      }
      if (layers.size() + chain.size() >= k_max_layers) {
        parent_name.fail(fmt::format("`extends` leads through more than {} profiles", k_max_layers),
                         "merge some of them");
      }
      add_layers(layers, *parent, assets, chain);
    }
  }
  layers.push_back(layer);
}

// A profile can run code through its compilers and patches. So one that is only found in the working directory is
// used only if it belongs to this user or to root.
void refuse_if_foreign(const fs::path& file) {
  for (const auto& path : {file, os::real_path(file)}) {
    if (const auto status = os::link_status(path); status && status->st_uid != geteuid() && status->st_uid != 0) {
      throw Error(ExitCode::usage, "foreign-profile",
                  fmt::format("`{}` belongs to another user, and a profile can run code", file),
                  fmt::format("if you trust it, name it with `--profile {}`", file.filename()));
    }
  }
}

std::optional<recipe::Asset> chosen_profile(const std::string& name, const fs::path& user_directory,
                                            const recipe::Assets& assets) {
  if (!name.empty()) {
    auto profile = find_profile(name, yaml::flag_path(name), assets);
    if (!profile) {
      throw Error(ExitCode::usage, "bad-profile", fmt::format("there is no profile `{}`", name),
                  hint_for_missing(name, assets));
    }
    return profile;
  }
  if (const auto file = yaml_file("ompiup")) {
    refuse_if_foreign(normal_path(*file));
    return read_profile(normal_path(*file));
  }
  const auto file = yaml_file(user_directory / "profile");
  return file ? std::optional(read_profile(*file)) : std::nullopt;
}

} // namespace

void GlobalFlags::complete_from(const os::Environment& environment) {
  const auto fill = [&](std::string& flag, const char* variable) {
    if (flag.empty()) {
      flag = environment.get(variable);
    }
  };
  fill(profile, "OMPIUP_PROFILE");
  fill(root, "OMPIUP_ROOT");
  fill(cache, "OMPIUP_CACHE");
  if (const auto mirror = environment.get("OMPIUP_MIRROR"); mirrors.empty() && !mirror.empty()) {
    mirrors.push_back(mirror);
  }
  offline = offline || !contains(Strings{"", "0", "no", "false", "off"}, to_lower(environment.get("OMPIUP_OFFLINE")));
}

ProfileStack::ProfileStack(GlobalFlags flags, os::Environment environment, const recipe::Assets& assets,
                           const recipe::Recipes& recipes)
    : m_flags(std::move(flags)), m_environment(std::move(environment)), m_recipes(&recipes) {
  const auto directories = recipe::ConfigDirectories::from(m_environment);
  if (const auto file = yaml_file(directories.system / "profile")) {
    add_layers(m_system_layers, read_profile(*file), assets, {});
  }
  if (const auto profile = chosen_profile(m_flags.profile, directories.user, assets)) {
    add_layers(m_layers, *profile, assets, {});
  }
}

bool ProfileStack::may_use_system_directories() const {
  Profile system;
  for (const auto& layer : m_system_layers) {
    apply_layer(system, layer, *m_recipes, std::nullopt);
  }
  const auto directory = system.root.empty() ? system.modules.directory : system.root;
  return directory.empty() || os::can_write_in(directory);
}

fs::path ProfileStack::own_file() const {
  fs::path file;
  for (const auto* layers : {&m_system_layers, &m_layers}) {
    for (const auto& layer : *layers) {
      if (layer.file().starts_with('/')) {
        file = layer.file();
      }
    }
  }
  return file;
}

Profile ProfileStack::resolve(const std::optional<Version>& release,
                              const std::function<void(Profile&)>& refine) const {
  Profile profile;
  for (const auto& layer : m_system_layers) {
    apply_layer(profile, layer, *m_recipes, release);
  }
  // The site's build settings apply to every user, but its directories apply only to users who may write there.
  if (!may_use_system_directories()) {
    profile.installs.reset();
    profile.default_install.clear();
    profile.root.clear();
    profile.modules.directory.clear();
  }
  if (!os::can_write_in(profile.cache)) {
    profile.cache.clear();
  }
  for (const auto& layer : m_layers) {
    apply_layer(profile, layer, *m_recipes, release);
  }
  if (refine) {
    refine(profile);
  }

  const auto choose = [](const std::string& flag, fs::path& path, const fs::path& fallback) {
    if (!flag.empty()) {
      path = yaml::flag_path(flag);
    } else if (path.empty()) {
      path = fallback;
    }
  };
  choose(m_flags.root, profile.root, m_environment.xdg_directory("XDG_DATA_HOME", ".local/share") / "ompiup");
  choose(m_flags.cache, profile.cache, m_environment.xdg_directory("XDG_CACHE_HOME", ".cache") / "ompiup");
  choose("", profile.modules.directory, profile.root / "modulefiles");

  Strings mirrors;
  for (const auto& mirror : m_flags.mirrors) {
    mirrors.push_back(os::is_url(mirror) ? mirror : yaml::flag_path(replace_all(mirror, "file://", "")).string());
  }
  profile.sources.mirrors.insert(profile.sources.mirrors.begin(), mirrors.begin(), mirrors.end());
  profile.sources.offline = m_flags.offline;
  return profile;
}

} // namespace ompiup::profile
