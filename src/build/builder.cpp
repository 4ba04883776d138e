#include "build/builder.hpp"

#include "base/error.hpp"
#include "build/autotools.hpp"
#include "build/fixes.hpp"
#include "build/libtool.hpp"
#include "build/relink.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/tree.hpp"
#include "tree/manifest.hpp"

namespace ompiup::build {
namespace {

// Returns whether the patch changes the sources of the build system, so that configure must be generated again.
bool apply_patch(const plan::Patch& patch, const Workplace& place) {
  static const Pattern k_build_system(R"(^\+\+\+ \S*\.(m4|am|ac)\b)");
  try {
    if (os::hash_file(patch.path) != patch.sha256) {
      throw Error(ExitCode::cannot_build, "patch-failed", "it changed after the plan was made", "");
    }
    run_step(
        {.label = "patch",
         .arguments = {"patch", "-p1", "--batch", "--forward", "--no-backup-if-mismatch", "-i", patch.path.string()}},
        place);
  } catch (const Error& error) {
    auto diagnostic = error.diagnostic();
    diagnostic.message = fmt::format("the patch `{}` does not apply: {}", patch.path, diagnostic.message);
    diagnostic.hint =
        "a patch is applied with -p1 at the top of the source; `overrides` can hold it to the releases that it fits";
    throw Error(diagnostic);
  }
  return k_build_system.found_in(os::read_file(patch.path));
}

void refuse_files_outside_prefix(const fs::path& stage, const fs::path& tree) {
  os::walk(stage, [&](const fs::path& relative, const struct stat& status) {
    if (!S_ISDIR(status.st_mode) && !is_within(stage / relative, tree)) {
      throw Error(ExitCode::cannot_build, "outside-prefix",
                  fmt::format("the build installs `/{}`, which is outside its prefix", relative),
                  "drop the configure option that names that directory");
    }
  });
}

} // namespace

int job_count(const os::Resources& resources) {
  constexpr std::uint64_t k_memory_per_job = std::uint64_t{400} << 20;
  const auto by_memory = resources.memory.value_or(UINT64_MAX) / k_memory_per_job;
  return static_cast<int>(
      std::clamp<std::uint64_t>(by_memory, 1, static_cast<std::uint64_t>(std::max(1, resources.processors))));
}

Commands::Commands(const plan::Build& build, const recipe::BuildNeeds& needs, const os::Environment& environment,
                   int jobs) {

  const auto parallel = fmt::format("-j{}", jobs);
  // Under dash, configure silently skips tests that use `==`.
  const auto bash = environment.find_program("bash").value_or("/bin/bash").string();
  configure = {.label = "configure",
               .arguments = {"env", "CONFIG_SHELL=" + bash, bash, "./configure"},
               .counted = "^checking",
               .expected = needs.configure_steps};
  append(configure.arguments, build.configure_arguments());
  make = {.label = "build",
          .arguments = {"make", parallel, "V=1"},
          .counted = "--mode=(compile|link)",
          .expected = needs.make_steps};
  install = {.label = "install",
             .arguments = {"make", parallel, "install"},
             .counted = "Entering directory",
             .expected = needs.install_steps};
}

Builder::Builder(const plan::Build& build, recipe::BuildNeeds needs, const recipe::Recipes& recipes, Workplace place,
                 Jobs jobs)
    : m_jobs(jobs), m_build(build), m_needs(std::move(needs)), m_recipes(recipes), m_place(std::move(place)),
      m_commands(build, m_needs, m_place.environment, jobs.make) {}

void Builder::prepare(bool from_git) const {
  bool stale = from_git || !os::is_file(m_place.source / "configure");
  for (const auto& patch : m_build.patches) {
    stale = apply_patch(patch, m_place) || stale;
  }
  for (const auto& fix : m_build.fixes) {
    apply_fix(fix, m_place.source, m_place.progress);
    stale = stale || std::ranges::any_of(fix.edits, [](const recipe::Edit& edit) {
              return matches_any_glob(edit.file, {"*.m4", "*.am", "*.ac"});
            });
  }
  const auto generators = os::expand_glob(m_place.source, "autogen.[ps][lh]");
  if (stale && !generators.empty()) {
    auto place = m_place;
    prefer_autoconf(find_autoconf(m_needs, place.environment), place.source.parent_path() / "autoconf",
                    place.environment);
    // autogen.pl refuses a tree whose VERSION names a revision, taking it for a release's.
    if (const auto version = os::try_read(m_place.source / "VERSION")) {
      os::write_file(m_place.source / "VERSION", Pattern("^repo_rev=.*").replace(*version, "repo_rev="));
    }
    const auto& generator = generators.front();
    run_step({.label = "autogen",
              .arguments = {generator.extension() == ".pl" ? "perl" : "bash", "./" + generator.filename().string()}},
             place);
  }
  if (!os::is_file(m_place.source / "configure")) {
    throw Error(ExitCode::cannot_build, "no-configure",
                "the source has no configure script, and no autogen.pl that makes one",
                "use a release archive or a whole checkout");
  }
}

void Builder::configure() {
  run_step(m_commands.configure, m_place);
  finish_configure();
}

void Builder::finish_configure() const {
  if (os::is_file(m_place.source / "config.log")) {
    os::copy_entry(m_place.source / "config.log", m_place.logs / "config.log");
  }
  os::walk(m_place.source, [&](const fs::path& relative, const struct stat& status) {
    if (S_ISREG(status.st_mode) && matches_any_glob(relative.filename().string(), m_recipes.speed.config_headers)) {
      os::copy_entry(m_place.source / relative, m_place.logs / tree::k_config_headers.filename() / relative);
    }
  });
  std::ranges::for_each(libtool_scripts(m_place.source), confine_relinks);
}

void Builder::make() { run_step(m_commands.make, m_place); }

fs::path Builder::install(const fs::path& stage) {
  auto step = m_commands.install;
  step.arguments.push_back("DESTDIR=" + stage.string());
  fs::create_directories(stage);
  // make may have run configure again, which writes libtool anew.
  std::ranges::for_each(libtool_scripts(m_place.source), confine_relinks);
  run_install(step);
  auto tree = stage / m_place.prefix;
  if (!os::is_dir(tree)) {
    throw Error(ExitCode::cannot_build, "install-failed", "`make install` put nothing under the prefix",
                "check that the source is Open MPI's");
  }
  refuse_files_outside_prefix(stage, tree);
  check_relinks(m_place.source, tree, m_place.prefix);
  return tree;
}

} // namespace ompiup::build
