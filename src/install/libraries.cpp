#include "install/libraries.hpp"

#include "build/environment.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "store/libraries.hpp"

namespace ompiup::install {
namespace {

// With the profile's own compiler, not a toolchain's, whose run-time libraries other installs would then need.
PlannedInstall plan_library_build(const Context& context, const PlannedInstall& owner, const PlannedLibrary& library) {
  auto profile = owner.profile;
  profile.slurm.detect = false;
  profile.load_modules = context.profile.load_modules;
  profile.compiler = {.cc = context.profile.compiler.cc, .cxx = context.profile.compiler.cxx, .fc = "none"};
  const auto* view = &context.sites.view(profile);
  const auto is_usable = [](const auto& compiler) { return compiler && compiler->is_usable(); };
  if (!is_usable(view->site.cc) || !is_usable(view->site.cxx)) {
    view = &context.sites.view(owner.profile);
  }
  auto plan = library.plan;
  plan.build.cc = plan::Tool::of(view->site.cc.value_or(site::Compiler{}));
  plan.build.cxx = plan::Tool::of(view->site.cxx.value_or(site::Compiler{}));
  std::string link_flags = "LDFLAGS=-Wl,--enable-new-dtags";
  for (const auto& directory : view->site.cc.value_or(site::Compiler{}).runtime_directories) {
    link_flags += fmt::format(" -Wl,-rpath,{}", directory);
  }
  append(plan.build.configure,
         {{.arg = "CC=" + plan.build.cc.command}, {.arg = "CXX=" + plan.build.cxx.command}, {.arg = link_flags}});
  plan.build.environment = owner.plan.build.environment;
  return {.profile = profile,
          .plan = plan,
          .needs = library.wanted.recipe.needs,
          .environment = build::clean_environment(view->environment, plan.build, context.recipes).environment};
}

// Its configure may go on without what it was asked for. That matters only where a fabric would then go unused.
void check_plugins(const Context& context, const PlannedInstall& owner, const PlannedLibrary& library,
                   const fs::path& tree) {
  const bool drives_fabric = std::ranges::any_of(context.recipes.fabrics, [&](const recipe::FabricRecipe& fabric) {
    return contains(owner.plan.fabrics, fabric.name) && contains(fabric.via, library.wanted.recipe.name);
  });
  if (!drives_fabric) {
    return;
  }
  for (const auto& plugin : library.plugins) {
    if (os::expand_glob(tree, fmt::format("lib/*/{}.so*", plugin)).empty()) {
      throw Error(ExitCode::check_failed, "check-failed",
                  fmt::format("{} has no {}, so jobs would fall back to TCP", library.plan.name, plugin),
                  "install the fabric's development packages, such as rdma-core-devel, and run this again");
    }
  }
}

void check_library(const PlannedInstall& planned, const recipe::LibraryRecipe& recipe, const fs::path& tree) {
  os::Command command{.arguments = recipe.check,
                      .environment = planned.environment,
                      .timeout = std::chrono::seconds(planned.profile.checks.timeout_seconds)};
  command.arguments.front() = (tree / recipe.check.front()).string();
  command.environment.prepend_path("LD_LIBRARY_PATH", tree / "lib");
  if (const auto outcome = os::capture(command, 2000); !outcome.ok()) {
    throw Error(
        {.code = ExitCode::check_failed,
         .id = "check-failed",
         .message =
             fmt::format("{} was built, but `{}` {}", planned.plan.name, join(recipe.check, " "), outcome.describe()),
         .hint = fmt::format("try another version, or name a copy of your own with `--with {}=DIR`", recipe.name),
         .details = lines(outcome.text())});
  }
}

} // namespace

void provide_libraries(const Context& context, const PlannedInstall& planned, PhaseTimes& times) {
  for (const auto& library : planned.libraries) {
    const store::LibraryWriter writer(planned.profile.root, library.plan.prefix, context.wait, context.progress);
    if (writer.claim()) {
      continue;
    }
    times.time(library.wanted.recipe.name, [&] {
      context.progress.note("library", fmt::format("building {}, for every install that asks", library.plan.prefix));
      const auto build = plan_library_build(context, planned, library);
      auto source = library.wanted.source(context, planned.profile);
      const auto stage = writer.make_stage();
      PhaseTimes own_phases;
      const auto tree =
          compile(context, build, source, {.stage = stage->path(), .plain = planned.flags.plain}, own_phases);
      check_library(build, library.wanted.recipe, tree);
      check_plugins(context, planned, library, tree);
      writer.publish(tree);
    });
  }
}

} // namespace ompiup::install
