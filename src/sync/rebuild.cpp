#include "sync/rebuild.hpp"

#include "install/lookup.hpp"
#include "store/libraries.hpp"
#include "sync/install_list.hpp"

namespace ompiup::sync {

install::Request recorded_request(const install::Context& context, const std::string& name) {
  // A dry run must not finish a change that was cut short, as looking up a generation does.
  const auto live = install::peek_at_slot(context, name).contents().live;
  if (!live) {
    throw Error(
        ExitCode::failure, "not-published", fmt::format("`{}` has no live generation", name),
        fmt::format("publish one, or install it again; `ompiup show {}` lists its generations and options", name));
  }
  const auto& record = live->record;
  const auto& plan = record.plan;
  if (record.status == store::Record::Status::adopted) {
    throw Error(ExitCode::usage, "not-rebuildable",
                fmt::format("`{}` was built by hand, so no flags are recorded", name),
                fmt::format("run `ompiup install {} --name {} --like {}`", plan.version.text(), name, plan.prefix));
  }
  if (!record.imported_from.empty()) {
    throw Error(ExitCode::usage, "not-rebuildable",
                fmt::format("`{}` was imported from `{}`, and not built here", name, record.imported_from),
                "rebuild it where it was built, and import it again");
  }
  install::Request request{.spec = profile::Spec::parse(record.spec), .flags = record.flags};
  if (record.flags.listed) {
    auto installs = context.profile.installs ? InstallList(context, {}, {}).installs() : std::vector<ListedInstall>{};
    // A release that its floating spec has moved on from still has that entry's settings.
    const auto successor = std::ranges::find_if(installs, [&](const ListedInstall& each) {
      const auto profile = each.request.profile(context, plan.version);
      return each.request.spec.text == record.spec && profile.toolchain == plan.toolchain &&
             profile.debug == plan.build.debug;
    });
    const auto* listed = find_named(installs, name);
    if (listed == nullptr && successor != installs.end()) {
      listed = &*successor;
    }
    if (listed == nullptr) {
      throw Error(ExitCode::usage, "not-listed",
                  fmt::format("`{}` was made by `sync`, and the profile in effect does not list it", name),
                  fmt::format("name the one that does with --profile; it was {}", plan.profiles.back()));
    }
    request = listed->request;
  }
  request.flags.name = name;
  // What the shell gave at the time stands in for a flag, unless the profile has since taken over.
  const auto profile = request.profile(context, plan.version);
  if (!record.flags.listed && profile.load_modules.empty()) {
    request.flags.load_modules = plan.modules.load;
    if (plan.modules.load.empty() && profile.compiler.cc.empty() && os::is_program(plan.build.cc.command)) {
      request.flags.cc = plan.build.cc.command;
    }
  }
  if (request.spec.can_be_pinned() && request.spec.text == record.spec) {
    request.pins[request.pin_key(context)] = {
        .resolved = plan.resolved_spec, .version = plan.version, .sha256 = record.source_sha256};
  }
  const auto libraries = os::real_path(store::libraries_directory(context.profile.root));
  for (const auto& feature : plan.build.features) {
    const auto version = Version::parse(feature.version);
    if (version && !feature.prefix.empty() && is_within(os::real_path(feature.prefix), libraries)) {
      for (const auto& suffix : {std::string(), " for " + plan.version.text()}) {
        request.pins[feature.name + "=build" + suffix] = {.version = *version};
      }
    }
  }
  return request;
}

} // namespace ompiup::sync
