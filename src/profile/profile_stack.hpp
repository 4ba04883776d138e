#pragma once

#include "profile/profile.hpp"

namespace ompiup::profile {

// The flags that every command takes. An empty one was not given.
struct GlobalFlags {
  std::string profile;
  std::string root;
  std::string cache;
  Strings mirrors;
  bool offline = false;

  // Fills what is not given from the OMPIUP_* variables.
  void complete_from(const os::Environment& environment);
};

// The profile files in effect, weakest first: the system's, then the chosen one, each above those it extends.
class ProfileStack {
public:
  ProfileStack(GlobalFlags flags, os::Environment environment, const recipe::Assets& assets,
               const recipe::Recipes& recipes);

  // With the overrides of `release`, if one is given. `refine` comes after the files, and before the global flags.
  Profile resolve(const std::optional<Version>& release = std::nullopt,
                  const std::function<void(Profile&)>& refine = nullptr) const;

  const GlobalFlags& flags() const { return m_flags; }
  const std::vector<yaml::Node>& system_layers() const { return m_system_layers; }
  const std::vector<yaml::Node>& chosen_layers() const { return m_layers; }
  bool may_use_system_directories() const;
  // The strongest layer that is a file; empty if none is.
  fs::path own_file() const;

private:
  GlobalFlags m_flags;
  os::Environment m_environment;
  const recipe::Recipes* m_recipes;
  std::vector<yaml::Node> m_system_layers;
  std::vector<yaml::Node> m_layers;
};

} // namespace ompiup::profile
