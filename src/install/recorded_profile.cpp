#include "install/recorded_profile.hpp"

#include "base/error.hpp"
#include "install/request.hpp"

namespace ompiup::install {

std::vector<profile::Profile> listed_profiles(const Context& context, const store::Record& record) {
  if (!record.flags.listed) {
    return {};
  }
  std::vector<profile::Profile> profiles;
  for (const auto& entry : profile::install_entries(context.profile, context.recipes)) {
    const bool may_be_it = (entry.flags.name.empty() || entry.flags.name == record.plan.name) &&
                           entry.flags.toolchain == record.flags.toolchain;
    try {
      if (may_be_it && entry.spec().text == record.spec) {
        profiles.push_back(Request{.flags = entry.flags, .entry = entry}.profile(context, record.plan.version));
      }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): `sync` reports an entry whose source is gone
    }
  }
  return profiles;
}

profile::Profile profile_for(const Context& context, const store::Record& record) {
  const auto listed = listed_profiles(context, record);
  const auto own = std::ranges::find(listed, record.plan.build.debug, &profile::Profile::debug);
  return own != listed.end() ? *own : context.profiles.resolve(record.plan.version);
}

} // namespace ompiup::install
