#include "install/produce.hpp"

#include "install/assemble.hpp"
#include "install/foreign_tree.hpp"
#include "os/files.hpp"
#include "tree/manifest.hpp"
#include "verify/verify.hpp"

namespace ompiup::install {

NewGeneration::NewGeneration(const Context& context, const PlannedInstall& planned, const Installed& installed,
                             store::Writer& writer, PhaseTimes& times)
    : m_context(context), m_planned(planned), m_installed(installed), m_writer(writer), m_times(times),
      m_stage(writer.make_stage()), m_tree(m_stage->path() / "tree") {}

void NewGeneration::copy_from(const store::Generation& generation) {
  m_context.progress.note("build", fmt::format("not needed: {} has the same binaries", generation.label()));
  m_times.time("copy", [&] { copy_binaries(generation, m_tree); });
  const auto& earlier = generation.record;
  finish({.origin = earlier.source_origin, .sha256 = earlier.source_sha256, .commit = earlier.source_commit});
  m_record.cache_entry = earlier.cache_entry;
}

bool NewGeneration::restore(const CachedBuild& cache, const fs::path& entry) {
  std::optional<source::Provenance> provenance;
  m_times.time("cache", [&] { provenance = cache.restore(entry, m_tree); });
  if (!provenance) {
    return false;
  }
  finish(*provenance);
  m_record.cache_entry = entry.filename().string();
  // A failure across nodes may be a node's fault, and compiling again would not mend that.
  const bool fails_here = std::ranges::any_of(m_record.checks, [](const tree::CheckResult& result) {
    return result.status == tree::CheckResult::Status::fail && verify::is_local_check(result.id);
  });
  if (fails_here) {
    m_context.progress.finding({.id = "binary-cache",
                                .severity = Severity::notice,
                                .cause = "the cached build fails its checks here, so a new one is made"});
    os::remove_tree(m_tree);
  }
  return !fails_here;
}

void NewGeneration::import_from(const fs::path& tree, const source::Provenance& provenance) {
  m_times.time("copy", [&] { os::copy_tree(tree, m_tree); });
  finish(provenance);
}

void NewGeneration::compile(source::Source& source, CachedBuild& cache, bool reuse_objects,
                            const CompileElsewhere& elsewhere) {
  m_times.time("cache", [&] { cache.host(); });
  const CompileOptions options{.stage = m_stage->path() / "destdir",
                               .plain = m_planned.flags.plain,
                               .host = cache.host(),
                               .reuse_objects = reuse_objects};
  if (elsewhere) {
    // It stays out of the binary cache, whose key describes this host's libraries and not the builder's.
    source.fetch();
    elsewhere(m_planned, source, options, m_tree);
  } else {
    fs::rename(install::compile(m_context, m_planned, source, options, m_times), m_tree);
    m_times.time("cache", [&] { cache.pack(m_tree, source.provenance(), m_stage->path() / "packed"); });
  }
  finish(source.provenance());
  if (has_passed()) {
    m_times.time("cache", [&] { m_record.cache_entry = cache.commit(); });
  }
}

// Adds the site's files to the binaries, and checks the whole.
void NewGeneration::finish(const source::Provenance& provenance) {
  m_record = {.flags = m_planned.flags,
              .source_origin = provenance.origin,
              .source_sha256 = provenance.sha256,
              .source_commit = provenance.commit,
              .plan = m_planned.plan,
              .skipped_checks = m_planned.profile.checks.skip};
  if (const auto& imported = m_planned.imported) {
    m_record.imported_from = imported->archive;
    m_record.processor_features = imported->processor_features;
  }
  const auto& live = m_installed.live;
  Carried carried{.parameters = m_planned.plan.mca};
  if (live || m_installed.built_by_hand) {
    carried = settings_to_carry(m_context, m_planned, live ? &live->record : nullptr, m_tree);
  }
  m_context.report(carried.findings);
  if (m_installed.built_by_hand || (live && live->record.status == store::Record::Status::adopted)) {
    m_context.report(other_files_left_behind(m_planned.plan.prefix, m_tree, m_context.recipes.tree));
  }
  assemble(m_context, m_record, carried, m_tree);
  m_writer.set_modes(m_tree, m_record);
  check();
}

void NewGeneration::check() {
  const auto& profile = m_planned.profile;
  verify::Request request{.tree = {.path = m_tree, .prefix = m_record.plan.prefix, .version = m_record.plan.version},
                          .plan = &m_record.plan,
                          .settings = profile.checks,
                          .environment = m_planned.environment};
  if (profile.checks.nodes > 1) {
    request.nodes = {.count = profile.checks.nodes,
                     .slurm = profile.slurm,
                     .fabrics = profile.fabrics,
                     .shared_directories = {m_stage->path()},
                     .caller = m_context.environment,
                     .is_gate = true,
                     .progress = &m_context.progress};
  }
  verify::Report report;
  m_times.time("verify", [&] { report = verify::run_checks(request, m_context.recipes, m_context.assets); });
  m_context.report(report.findings);
  fs::create_directories(m_tree / tree::k_logs);
  os::write_file(m_tree / tree::k_logs / "verify.log", report.log);
  m_record.checks = report.checks;
  m_record.status = report.ok() ? store::Record::Status::checked : store::Record::Status::failed;
  if (report.ok()) {
    const auto passed = counted(tree::count_with(report.checks, tree::CheckResult::Status::pass), "check") + " passed";
    const auto& skipped = m_record.skipped_checks;
    m_context.progress.note("verify", passed + (skipped.empty() ? "" : "; skipped on request: " + join(skipped, ", ")));
  }
}

store::Generation NewGeneration::shelve(const std::string& spec, bool awaits_publish) {
  if (m_installed.built_by_hand && has_passed()) {
    adopt(m_context, m_writer, *m_installed.built_by_hand, m_tree);
  }
  m_record.spec = spec;
  m_record.seconds = m_times.seconds();
  store::Generation generation;
  m_times.time("publish", [&] { generation = m_writer.shelve(m_tree, m_record, has_passed() && awaits_publish); });
  return generation;
}

} // namespace ompiup::install
