#include "install/produce.hpp"

#include "install/assemble.hpp"
#include "install/cached_build.hpp"
#include "install/foreign_tree.hpp"
#include "os/files.hpp"
#include "tree/manifest.hpp"
#include "verify/verify.hpp"

namespace ompiup::install {
namespace {

// A failure across nodes says nothing against the binaries that compiling again would mend.
bool passes_on_this_host(const store::Record& record) {
  return std::ranges::none_of(record.checks, [](const tree::CheckResult& check) {
    return check.status == tree::CheckResult::Status::fail && verify::is_local_check(check.id);
  });
}

class Producer {
public:
  Producer(const Context& context, const Order& order, store::Writer& writer, PhaseTimes& times)
      : m_context(context), m_order(order), m_plan(order.planned.plan), m_writer(writer), m_times(times),
        m_stage(writer.make_stage()), m_tree(m_stage->path() / "tree") {}

  Product produce(source::Source& source) {
    m_spec = source.resolved().spec.text;
    if (const auto* twin = find_twin()) {
      m_context.progress.note("build", fmt::format("not needed: {} has the same binaries", twin->label()));
      m_times.time("copy", [&] { copy_binaries(*twin, m_tree); });
      const auto& earlier = twin->record;
      return {
          .generation = shelve(finish_tree(
              {.origin = earlier.source_origin, .sha256 = earlier.source_sha256, .commit = earlier.source_commit}))};
    }

    std::optional<CachedBuild> cached;
    std::optional<source::Provenance> restored;
    m_times.time("cache", [&] {
      cached.emplace(m_context, m_order.planned, may_reuse() && m_order.planned.profile.cache_max_bytes > 0);
      restored = m_order.force ? std::nullopt : cached->restore(m_tree);
    });
    if (restored) {
      if (const auto record = finish_tree(*restored); passes_on_this_host(record)) {
        return {.generation = shelve(record)};
      }
      m_context.progress.finding({.id = "binary-cache",
                                  .severity = Severity::notice,
                                  .cause = "the cached build fails its checks here, so a new one is made"});
      os::remove_tree(m_tree);
    }

    const CompileOptions options{.stage = m_stage->path() / "destdir",
                                 .plain = m_order.flags.plain,
                                 .host = cached->host_fingerprint(),
                                 .reuse_objects = !m_order.force && !restored};
    if (m_order.compile_elsewhere) {
      // It stays out of the binary cache, whose key describes this host's libraries and not the builder's.
      source.fetch();
      m_order.compile_elsewhere(m_order.planned, source, options, m_tree);
    } else {
      fs::rename(compile(m_context, m_order.planned, source, options, m_times), m_tree);
      m_times.time("cache", [&] { cached->pack(m_tree, source.provenance(), m_stage->path() / "packed"); });
    }
    const auto record = finish_tree(source.provenance());
    if (passes_on_this_host(record)) {
      m_times.time("cache", [&] { cached->commit(); });
    }
    return {.generation = shelve(record), .compiled = true};
  }

private:
  bool may_reuse() const { return !m_order.flags.no_cache && !m_order.flags.plain; }

  // One whose checks failed will do too: the copy is checked again.
  const store::Generation* find_twin() const {
    const auto is_twin = [&](const store::Generation& each) {
      return each.record.plan.build.key == m_plan.build.key && has_its_binaries(each);
    };
    if (m_order.force || m_order.again || !may_reuse()) {
      return nullptr;
    }
    const auto shelved = std::ranges::find_if(m_order.shelved, is_twin);
    return shelved != m_order.shelved.end() ? &*shelved
                                            : (m_order.live && is_twin(*m_order.live) ? &*m_order.live : nullptr);
  }

  // Adds the site's files to the binaries, and checks the whole.
  store::Record finish_tree(const source::Provenance& provenance) {
    store::Record record{.spec = m_spec,
                         .flags = m_order.flags,
                         .source_origin = provenance.origin,
                         .source_sha256 = provenance.sha256,
                         .source_commit = provenance.commit,
                         .plan = m_plan,
                         .skipped_checks = m_order.planned.profile.checks.skip};
    Carried carried{.parameters = m_plan.mca};
    if (m_order.live || m_order.foreign) {
      carried = settings_to_carry(m_context, m_order.planned, m_order.live ? &m_order.live->record : nullptr, m_tree);
    }
    m_context.report(carried.findings);
    assemble(m_context, record, carried, m_tree);
    m_writer.set_modes(m_tree, record);
    check(record);
    return record;
  }

  void check(store::Record& record) {
    const auto& profile = m_order.planned.profile;
    verify::Request request{.tree = {.path = m_tree, .prefix = m_plan.prefix, .version = m_plan.version},
                            .plan = &record.plan,
                            .settings = profile.checks,
                            .environment = m_order.planned.environment};
    if (profile.checks.nodes > 1) {
      request.nodes = {.count = profile.checks.nodes,
                       .slurm = profile.slurm,
                       .shared_directory = m_stage->path(),
                       .caller = m_context.environment,
                       .is_gate = true,
                       .progress = &m_context.progress};
    }
    verify::Report report;
    m_times.time("verify", [&] { report = verify::run_checks(request, m_context.recipes, m_context.assets); });
    m_context.report(report.findings);
    fs::create_directories(m_tree / tree::k_logs);
    os::write_file(m_tree / tree::k_logs / "verify.log", report.log);
    record.checks = report.checks;
    record.status = report.ok() ? store::Record::Status::checked : store::Record::Status::failed;
    if (report.ok()) {
      const auto passed =
          counted(tree::count_with(report.checks, tree::CheckResult::Status::pass), "check") + " passed";
      m_context.progress.note(
          "verify",
          passed + (record.skipped_checks.empty() ? "" : "; skipped on request: " + join(record.skipped_checks, ", ")));
    }
  }

  store::Generation shelve(store::Record record) {
    const bool passed = record.status == store::Record::Status::checked;
    if (m_order.foreign && passed) {
      adopt(m_context, m_writer, *m_order.foreign, m_tree);
    }
    record.seconds = m_times.seconds();
    store::Generation generation;
    m_times.time("publish", [&] { generation = m_writer.shelve(m_tree, record, passed && m_order.awaits_publish); });
    return generation;
  }

  const Context& m_context;
  const Order& m_order;
  const plan::Plan& m_plan;
  store::Writer& m_writer;
  PhaseTimes& m_times;
  std::unique_ptr<os::TemporaryDirectory> m_stage;
  fs::path m_tree;
  std::string m_spec;
};

} // namespace

Product produce(const Context& context, const Order& order, source::Source& source, store::Writer& writer,
                PhaseTimes& times) {
  return Producer(context, order, writer, times).produce(source);
}

} // namespace ompiup::install
