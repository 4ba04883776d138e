#include "install/libraries.hpp"

#include "build/environment.hpp"
#include "install/library_checks.hpp"
#include "os/parallel.hpp"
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
  auto run_paths = plan.build.private_library_directories();
  append(run_paths, view->site.cc.value_or(site::Compiler{}).runtime_directories);
  if (!run_paths.empty()) {
    run_paths.insert(run_paths.begin(), plan.prefix / "lib"); // one of the others may hold another copy of it
  }
  for (const auto& directory : run_paths) {
    link_flags += fmt::format(" -Wl,-rpath,{}", directory);
  }
  append(plan.build.configure,
         {{.arg = "CC=" + plan.build.cc.command}, {.arg = "CXX=" + plan.build.cxx.command}, {.arg = link_flags}});
  plan.build.environment = owner.plan.build.environment;
  return {.profile = profile,
          .plan = plan,
          .needs = library.wanted.recipe.needs,
          .environment = build::clean_environment(view->environment, plan.build, context.recipes).environment,
          .library = library.wanted.recipe.name};
}

// Keeps a build's findings until its thread has ended. Several builds cannot share one progress bar.
class HeldFindings : public Progress {
public:
  void finding(const Finding& finding) override { m_findings.push_back(finding); }
  const Findings& findings() const { return m_findings; }

private:
  Findings m_findings;
};

// The build of one library that the root lacks, under that library's lock.
class LibraryBuild {
public:
  LibraryBuild(const Context& context, const PlannedInstall& owner, const PlannedLibrary& library,
               std::unique_ptr<store::LibraryWriter> writer)
      : m_context(context), m_owner(owner), m_library(library), m_writer(std::move(writer)),
        m_planned(plan_library_build(context, owner, library)), m_source(library.wanted.source(context, owner.profile)),
        m_stage(m_writer->make_stage()), m_options{.stage = m_stage->path(), .plain = owner.flags.plain} {
    context.progress.note("library", fmt::format("building {}, for every install that asks", library.plan.prefix));
    m_source.fetch();
  }

  void run_elsewhere(const CompileElsewhere& elsewhere) {
    const auto tree = m_stage->path() / "tree";
    elsewhere(m_planned, m_source, m_options, tree);
    check_and_publish(tree);
  }

  // Beside others, it gets its share of the processors and shows no progress.
  void run_here(int builds_at_once) {
    if (builds_at_once > 1) {
      m_planned.profile.build.jobs = (jobs_for(m_owner.profile) + builds_at_once - 1) / builds_at_once;
      m_options.progress = &m_held;
    }
    PhaseTimes phases;
    m_times.time(m_planned.library, [&] { m_tree = compile(m_context, m_planned, m_source, m_options, phases); });
  }

  // What run_here has built is kept even if another build has failed.
  void finish(PhaseTimes& times) {
    m_context.report(m_held.findings());
    if (!m_tree.empty()) {
      times.add(m_times);
      check_and_publish(m_tree);
    }
  }

private:
  void check_and_publish(const fs::path& tree) {
    check_library(m_context, m_owner, m_library, m_planned, tree);
    m_writer->publish(tree);
    m_context.progress.note("library", m_library.plan.name + " is built and checked");
  }

  const Context& m_context;
  const PlannedInstall& m_owner;
  const PlannedLibrary& m_library;
  std::unique_ptr<store::LibraryWriter> m_writer;
  PlannedInstall m_planned;
  source::Source m_source;
  std::unique_ptr<os::TemporaryDirectory> m_stage;
  CompileOptions m_options;
  HeldFindings m_held;
  PhaseTimes m_times;
  fs::path m_tree;
};

void build_side_by_side(const std::vector<std::unique_ptr<LibraryBuild>>& builds, int jobs, Progress& progress,
                        PhaseTimes& times) {
  const int at_once = std::min(jobs, static_cast<int>(builds.size()));
  if (at_once > 1) {
    progress.note("library", fmt::format("these {} are built side by side, which takes a few minutes", builds.size()));
  }
  std::exception_ptr failure;
  try {
    os::for_each_index(builds.size(), at_once, [&](std::size_t i) { builds[i]->run_here(at_once); });
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  for (const auto& build : builds) {
    build->finish(times);
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

// Takes those out of `waiting` that use none of the others. They are in the order of their names, in which every run
// takes their locks.
std::vector<const PlannedLibrary*> take_independent(std::vector<const PlannedLibrary*>& waiting) {
  auto ready = waiting;
  std::erase_if(ready, [&](const PlannedLibrary* library) {
    return std::ranges::any_of(waiting, [&](const PlannedLibrary* other) {
      return find_named(library->plan.build.features, other->wanted.recipe.name) != nullptr;
    });
  });
  std::erase_if(waiting, [&](const PlannedLibrary* library) { return contains(ready, library); });
  std::ranges::sort(ready, {}, [](const PlannedLibrary* library) { return library->plan.name; });
  return ready;
}

} // namespace

void provide_libraries(const Context& context, const PlannedInstall& planned, const CompileElsewhere& elsewhere,
                       PhaseTimes& times) {
  for (auto waiting = addresses_of(planned.libraries); !waiting.empty();) {
    std::vector<std::unique_ptr<LibraryBuild>> builds;
    for (const auto* library : take_independent(waiting)) {
      auto writer = std::make_unique<store::LibraryWriter>(planned.profile.root, library->plan.prefix, context.wait,
                                                           context.progress);
      if (writer->claim()) {
        continue;
      }
      auto build = std::make_unique<LibraryBuild>(context, planned, *library, std::move(writer));
      if (elsewhere) {
        build->run_elsewhere(elsewhere);
      } else {
        builds.push_back(std::move(build));
      }
    }
    build_side_by_side(builds, jobs_for(planned.profile), context.progress, times);
  }
}

} // namespace ompiup::install
