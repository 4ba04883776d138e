#include "build/fast/fast_builder.hpp"

#include "base/error.hpp"
#include "build/fast/config_status.hpp"
#include "build/fast/head_start.hpp"
#include "build/fast/schedule.hpp"
#include "os/hash.hpp"

namespace ompiup::build {
namespace {

std::set<fs::path> headers_below(const fs::path& source) {
  std::set<fs::path> headers;
  os::walk(source, [&](const fs::path& relative, const struct stat&) {
    if (relative.extension() == ".h") {
      headers.insert(relative);
    }
  });
  return headers;
}

} // namespace

FastBuilder::FastBuilder(const plan::Build& build, const recipe::BuildNeeds& needs, const recipe::Recipes& recipes,
                         const recipe::Assets& assets, Workplace place, Jobs jobs, ObjectFolders folders)
    : Builder(build, needs, recipes, std::move(place), jobs), m_speed(recipes.speed), m_assets(assets),
      m_folders(std::move(folders)), m_scratch(m_place.source.parent_path() / "speed"),
      m_precompiles(contains(m_speed.precompiling_compilers, build.cc.family)),
      m_compiler(m_place.environment, m_scratch, m_place.logs / "compile.log"), m_shelf(m_folders.earlier / "objects") {
  fs::create_directories(m_scratch);
  for (const std::string name : {"survey.mk", "config.site"}) {
    os::write_file(m_scratch / name, assets.get("templates/" + name).text);
  }
}

std::string FastBuilder::method_digest(const recipe::Assets& assets) {
  // Users' caches are keyed by this value. Change it only to disown what earlier releases built.
  constexpr const char* k_built_in = "23afcd12e477758c6faae57a40cfcf91ffeba7eec1e5fb480b62ffba80ba651a";
  std::string method = "1";
  bool from_site = false;
  for (const char* name :
       {"recipes/speed.yaml", "templates/survey.mk", "templates/config.site", "templates/libtool-shortcut.sh"}) {
    const auto& asset = assets.get(name);
    method += asset.text;
    from_site |= !asset.directory.empty();
  }
  return from_site ? os::sha256(method) : k_built_in;
}

std::vector<Compilation> FastBuilder::compilations_in(const Survey& survey) const {
  if (!contains(m_speed.direct_compilers, m_build.cc.family)) {
    return {};
  }
  return plain_compilations(survey.requests, words(m_build.cc.command), m_speed);
}

void FastBuilder::run_configure(const fs::path& answers) {
  HeadStart head_start(m_speed, [&](const fs::path& library, const std::atomic<bool>& stop) {
    const auto survey =
        survey_tree(m_place.source / library, m_scratch / "survey.mk", m_place.environment, m_jobs.cores - 1);
    const auto compilations = compilations_in(survey.value_or(Survey{}));
    m_compiler.compile(addresses_of(compilations),
                       {.jobs = m_jobs.cores - 1, .precompile_headers = m_precompiles, .stop = &stop});
  });
  auto step = m_commands.configure;
  if (m_shelf.is_empty() && m_jobs.cores > 1) {
    step.on_line = [&](std::string_view line) { head_start.read(line); };
  }
  auto place = m_place;
  place.environment.set("CONFIG_SITE", (m_scratch / "config.site").string());
  place.environment.set("OMPIUP_ANSWERS", answers.string());
  os::write_file(m_place.source / ".ompiup-top", "");
  run_step(step, place);
}

void FastBuilder::configure() {
  const Answers answers(m_place.source, m_place.prefix, m_folders.earlier / "answers", m_speed);
  const bool answered = !answers.directory().empty();
  m_failure_is_stock = !answered;
  run_configure(answers.directory());
  m_failure_is_stock = false;
  run_config_status(m_place, m_jobs.cores);

  m_misled = answered && !answers.gave_same_results();
  answers.save(m_folders.next / "answers", !m_misled && !answers.is_distrusted());
  if (m_misled) {
    throw Error(ExitCode::cannot_build, "configure-failed",
                "with the answers of an earlier run, configure came to other results than that run", "");
  }
  finish_configure();
  for (const auto& script : libtool_scripts(m_place.source)) {
    add_shortcut(script, m_assets.get("templates/libtool-shortcut.sh").text, m_speed.libtool_versions);
  }
}

void FastBuilder::compile() {
  Activity activity(m_place.progress, "compile");
  const auto survey = survey_tree(m_place.source, m_scratch / "survey.mk", m_place.environment, m_jobs.make);
  m_scheduled = survey.has_value();
  if (survey) {
    os::write_file(m_scratch / "schedule.mk", schedule_directories(m_place.source, survey->directories, m_speed));
  }
  m_headers = headers_below(m_place.source);
  auto& digests = m_digests.emplace(m_place.source, m_speed);

  const auto compilations = compilations_in(survey.value_or(Survey{}));
  std::vector<const Compilation*> missing;
  for (const auto& compilation : compilations) {
    if (auto inputs = m_shelf.restore(compilation, digests)) {
      m_compiler.add({.compilation = compilation, .inputs = std::move(*inputs)});
    } else {
      missing.push_back(&compilation);
    }
  }
  m_compiler.compile(missing, {.jobs = m_jobs.cores, .precompile_headers = m_precompiles, .activity = &activity});
  m_compiler.log_totals();
  activity.finish();
  if (missing.size() < compilations.size()) {
    m_place.progress.note("cache",
                          fmt::format("{} of {} came from an earlier build", compilations.size() - missing.size(),
                                      counted(compilations.size(), "object")));
  }
}

Step FastBuilder::across_directories(Step step, const std::string& goal) const {
  if (m_scheduled) {
    std::erase(step.arguments, goal);
    append(step.arguments, {"-f", (m_scratch / "schedule.mk").string(), "GOAL=" + goal});
  }
  return step;
}

// A header that make generates was missing when the direct compiles ran, so they may have read another header of the
// same name. Returns whether any object was dropped for that reason.
bool FastBuilder::drop_shadowed_objects() {
  std::set<fs::path> late;
  for (const auto& header : headers_below(m_place.source)) {
    if (!m_headers.contains(header)) {
      late.insert(header.filename());
    }
  }
  return !late.empty() && m_compiler.undo([&](const Compiled& compiled) {
    return std::ranges::any_of(compiled.inputs, [&](const fs::path& input) { return late.contains(input.filename()); });
  });
}

void FastBuilder::make() {
  static const Pattern k_failed_compile(R"(\*\*\* \[.*\.l?o\] Error)");
  auto step = m_commands.make;
  step.expected -= static_cast<int>(m_compiler.done().size());
  try {
    run_step(across_directories(step, "all"), m_place);
    if (!drop_shadowed_objects()) {
      return;
    }
  } catch (const Error&) {
    drop_shadowed_objects();
    m_scheduled = false;
  }
  step.on_line = [&](std::string_view line) { m_failure_is_stock |= k_failed_compile.found_in(line); };
  run_step(step, m_place);
}

void FastBuilder::run_install(const Step& step) { run_step(across_directories(step, "install"), m_place); }

void FastBuilder::save_objects() {
  if (m_digests) {
    ObjectShelf::write(m_folders.next / "objects", m_compiler.done(), *m_digests);
  }
}

} // namespace ompiup::build
