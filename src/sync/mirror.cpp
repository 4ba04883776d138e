#include "sync/mirror.hpp"

#include "os/files.hpp"
#include "sync/install_list.hpp"

namespace ompiup::sync {
namespace {

void add_to_mirror(const install::Context& context, const install::Request& request, const fs::path& directory,
                   std::vector<Mirrored>& results) {
  const auto add = [&](const std::string& spec, source::Source& source) {
    if (std::ranges::find(results, spec, &Mirrored::spec) == results.end()) {
      results.push_back({.spec = spec, .file = source.copy_to_mirror(directory)});
    }
  };
  auto source = request.source(context);
  if (request.spec.can_be_pinned()) {
    add(request.pin_key(context), source);
  } else {
    context.progress.finding(
        {.id = "not-mirrored",
         .cause = fmt::format("`{}` is named by its path, so no mirror can stand in for it", request.spec.text),
         .fix = "carry it along with the profile"});
  }
  const auto release = source.resolved().version;
  const auto profile = request.profile(context, release);
  // The host that builds may lack a library that this one has, so the second round is for a host with none.
  const site::Site bare;
  for (const auto* site : std::array<const site::Site*, 2>{nullptr, &bare}) {
    for (const auto& library : install::wanted_libraries(context, profile, release, request.pins, site)) {
      auto library_source = library.source(context, profile);
      add(library.spec, library_source);
    }
  }
}

} // namespace

std::vector<Mirrored> fill_mirror(const install::Context& context, const std::vector<profile::Spec>& specs,
                                  const fs::path& directory) {
  std::optional<InstallList> list;
  std::vector<ListedInstall> installs;
  if (specs.empty()) {
    list.emplace(context, Strings{}, LockOptions{}).pin();
    installs = list->installs();
  }
  for (const auto& spec : specs) {
    installs.push_back({.request = {.spec = spec}, .origin = spec.text, .name = spec.text});
  }
  fs::create_directories(directory);
  std::vector<Mirrored> results;
  for (auto& listed : installs) {
    listed.attempt([&] { add_to_mirror(context, listed.request, directory, results); });
    if (listed.failure) {
      results.push_back({.spec = listed.name, .failure = listed.failure});
    }
  }
  if (list) {
    list->copy_pins(directory);
  }
  return results;
}

} // namespace ompiup::sync
