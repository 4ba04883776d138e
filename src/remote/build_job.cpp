#include "remote/build_job.hpp"

#include "base/quote.hpp"
#include "build/preflight.hpp"
#include "cache/fingerprint.hpp"
#include "os/archive.hpp"
#include "os/files.hpp"
#include "os/scratch.hpp"
#include "plan/plan_json.hpp"
#include "source/library.hpp"

#include <utility>

namespace ompiup {
// Both ends are the same program, so this is no stored format.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnostic, code, id, message, hint, details, log)
} // namespace ompiup

namespace ompiup::remote {
namespace {

constexpr const char* k_job_file = "order.json";
constexpr const char* k_failure_file = "failure.json";
constexpr const char* k_phase_file = "phase";
constexpr const char* k_source_file = "source.tar";

} // namespace

BuildJob BuildJob::of(const install::PlannedInstall& planned, bool plain) {
  const auto& plan = planned.plan;
  return BuildJob(planned.profile.shared_directory() /
                  fmt::format("ompiup-{}-{}{}", plan.name, plan.build.key.substr(0, 12), plain ? "-plain" : ""));
}

std::vector<plan::Build> BuildJob::builds_in(const fs::path& directory) {
  std::vector<plan::Build> builds;
  for (const auto& file : os::expand_glob(directory, fmt::format("*/{}", k_job_file))) {
    if (const auto job = Json::parse(os::try_read(file).value_or(""), nullptr, false); job.contains("plan")) {
      builds.push_back(job["plan"].get<plan::Plan>().build);
    }
  }
  return builds;
}

void BuildJob::prepare(const install::PlannedInstall& planned, source::Source& source,
                       const install::CompileOptions& options, const fs::path& program) const {
  os::remove_tree(m_directory);
  fs::create_directories(m_directory);
  fs::permissions(m_directory, fs::owner_all); // the environment may hold a licence key
  auto plan = planned.plan;
  for (auto& patch : plan.build.patches) {
    const auto copy = m_directory / "patches" / patch.sha256 / patch.path.filename();
    os::copy_entry(os::real_path(std::exchange(patch.path, copy)), copy);
  }
  bool from_git = false;
  if (planned.library.empty()) {
    from_git = source.pack(m_directory / k_source_file);
  } else {
    source.pack_unpacked(m_directory / k_source_file);
  }
  const auto& profile = planned.profile;
  os::write_file(m_directory / k_job_file, json_text({{"plan", plan},
                                                      {"build_environment", plan.build.environment},
                                                      {"environment", planned.environment.variables()},
                                                      {"from_git", from_git},
                                                      {"library", planned.library},
                                                      {"plain", options.plain},
                                                      {"use_cache", options.host.has_value()},
                                                      {"reuse_objects", options.reuse_objects},
                                                      {"cache", profile.cache},
                                                      {"cache_max_bytes", profile.cache_max_bytes},
                                                      {"scratch", profile.build.directory},
                                                      {"jobs", profile.build.jobs}}));
  boost::system::error_code other_volume;
  fs::create_hard_link(program, m_directory / "ompiup", other_volume);
  if (other_volume) {
    os::copy_entry(program, m_directory / "ompiup");
  }
  os::write_file(script(), fmt::format("#!/bin/sh\nexec {} --profile=auto build-job {}\n",
                                       quote_sh((m_directory / "ompiup").string()), quote_sh(m_directory.string())));
}

std::string BuildJob::phase() const { return os::try_read(m_directory / k_phase_file).value_or(""); }

void BuildJob::note_phase(const std::string& phase) const { os::replace_file(m_directory / k_phase_file, phase); }

std::optional<Diagnostic> BuildJob::failure() const {
  const auto text = os::try_read(m_directory / k_failure_file);
  return text ? std::optional(Json::parse(*text).get<Diagnostic>()) : std::nullopt;
}

void BuildJob::build(const install::Context& context) const {
  const auto job = Json::parse(os::read_file(m_directory / k_job_file));
  install::PlannedInstall planned{
      .plan = job.at("plan"), .environment = os::Environment(job.at("environment").get<os::Environment::Variables>())};
  job.at("build_environment").get_to(planned.plan.build.environment);
  job.at("library").get_to(planned.library);
  if (planned.library.empty()) {
    planned.needs = context.recipes.tree.needs_of(planned.plan.version);
  } else if (const auto* recipe = find_named(context.recipes.libraries, planned.library)) {
    planned.needs = recipe->needs;
  }
  auto& profile = planned.profile;
  profile.cache = os::can_write_in(job.at("cache")) ? job.at("cache").get<fs::path>() : m_directory;
  profile.cache_max_bytes = job.at("cache_max_bytes");
  // Where Slurm confines nothing, the node's other processors still belong to other jobs.
  const auto granted = parse_integer(context.environment.get("SLURM_CPUS_PER_TASK"));
  profile.build = {.directory = job.at("scratch").get<fs::path>(), .jobs = job.at("jobs")};
  if (profile.build.jobs == 0 && granted && *granted < install::jobs_for(profile)) {
    profile.build.jobs = static_cast<int>(*granted);
  }

  const auto spec = profile::Spec::parse((m_directory / k_source_file).string());
  source::Source source(profile, context.recipes.releases, context.progress, [&](source::Origins& origins) {
    if (!planned.library.empty()) {
      return source::resolve_packed_library(m_directory / k_source_file, planned.plan.version);
    }
    auto resolved = source::resolve(spec, "", origins, context.recipes.releases);
    resolved.commit = job.at("from_git").get<bool>() ? planned.plan.resolved_spec : "";
    return resolved;
  });
  const os::Scratch stage(build::choose_scratch(profile.build, context.environment, 0));
  install::PhaseTimes times;
  const auto host = job.at("use_cache").get<bool>() ? planned.take_fingerprint(context.recipes) : std::nullopt;
  const auto tree = install::compile(context, planned, source,
                                     {.stage = stage.path() / "stage",
                                      .plain = job.at("plain"),
                                      .host = host,
                                      .reuse_objects = job.at("reuse_objects")},
                                     times);
  os::pack_archive(tree, os::draft_of(result()));
  fs::rename(os::draft_of(result()), result());
}

ExitCode BuildJob::run(const install::Context& context) const {
  try {
    build(context);
    return ExitCode::ok;
  } catch (const std::exception& exception) {
    auto diagnostic = diagnose_exception(exception);
    // The cache may be this node's own.
    if (const fs::path log = diagnostic.log; os::is_file(log) && !is_within(log, m_directory)) {
      os::copy_tree(log.parent_path(), m_directory / "logs");
      diagnostic.log = (m_directory / "logs" / log.filename()).string();
    }
    os::replace_file(m_directory / k_failure_file, json_text(diagnostic));
    return diagnostic.code;
  }
}

} // namespace ompiup::remote
