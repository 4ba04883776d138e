#include "support/bisect.hpp"

#include "install/in_use.hpp"
#include "install/install.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/process.hpp"
#include "source/history.hpp"
#include "store/record_json.hpp"
#include "store/writer.hpp"
#include "tree/stored_json.hpp"

namespace ompiup::support {

NLOHMANN_JSON_SERIALIZE_ENUM(Verdict, {{Verdict::skip, "skip"}, {Verdict::good, "good"}, {Verdict::bad, "bad"}})

std::string name_of(Verdict verdict) { return Json(verdict); }

namespace {

constexpr int k_bisect_format = 1;
constexpr const char* k_candidate = "candidate";

profile::GlobalFlags with_root(profile::GlobalFlags flags, const fs::path& root) {
  flags.root = root.string();
  return flags;
}

class Bisector {
public:
  Bisector(const install::Context& context, const BisectRequest& request)
      : m_request(request),
        m_home(context.profile.cache / "bisect-v1" /
               os::sha256(json_text({request.good, request.bad, request.command, request.timeout_seconds, request.flags,
                                     context.profile.files, fs::current_path()}))
                   .substr(0, 12)),
        m_context(with_root(context.profiles.flags(), m_home / "root"), context.wait, context.progress) {}

  Bisection run() {
    const auto lock =
        store::lock_in_root(m_home / "root", ".bisect", m_home.string(), m_context.wait, m_context.progress);
    load();
    confirm(0, Verdict::good);
    confirm(m_specs.size() - 1, Verdict::bad);
    std::size_t good = 0;
    auto bad = m_specs.size() - 1;
    while (const auto next = middle_of(good, bad)) {
      const auto verdict = verdict_on(*next);
      if (verdict == Verdict::good) {
        good = *next;
      } else if (verdict == Verdict::bad) {
        bad = *next;
      }
    }
    m_result.last_good = m_specs[good];
    m_result.first_bad = m_specs[bad];
    m_result.untested.assign(m_specs.begin() + static_cast<std::ptrdiff_t>(good) + 1,
                             m_specs.begin() + static_cast<std::ptrdiff_t>(bad));
    os::remove_tree(m_home);
    return m_result;
  }

private:
  fs::path progress_file() const { return m_home / "progress.json"; }

  void load() {
    if (os::is_file(progress_file())) {
      tree::read_stored(progress_file(), k_bisect_format, [&](const Json& json) {
        json.at("specs").get_to(m_specs);
        json.at("verdicts").get_to(m_verdicts);
      });
      m_context.progress.note("bisect", fmt::format("going on, with {} known", counted(m_verdicts.size(), "verdict")));
      return;
    }
    const auto resolved = [&](const std::string& spec) { return request_for(spec).source(m_context).resolved(); };
    m_specs = source::history_between(resolved(m_request.good), resolved(m_request.bad), m_context.profile,
                                      m_context.recipes.releases, m_context.progress);
  }

  install::Request request_for(const std::string& spec) const {
    install::Request request{.spec = profile::Spec::parse(spec), .flags = m_request.flags, .is_trial = true};
    request.flags.name = k_candidate;
    return request;
  }

  void confirm(std::size_t end, Verdict expected) {
    if (const auto verdict = verdict_on(end); verdict != expected) {
      os::remove_tree(m_home);
      throw Error(ExitCode::failure, "bad-range",
                  verdict == Verdict::skip
                      ? fmt::format("the {} end, {}, cannot be tested", name_of(expected), m_specs[end])
                      : fmt::format("the {} end, {}, is {}", name_of(expected), m_specs[end], name_of(verdict)),
                  "the command must exit 0 where all is well, and with 1 to 127 where the fault shows");
    }
  }

  // The one nearest to the middle that was not skipped.
  std::optional<std::size_t> middle_of(std::size_t good, std::size_t bad) const {
    const auto offset = [&](std::size_t place) {
      return std::max(2 * place, good + bad) - std::min(2 * place, good + bad);
    };
    std::optional<std::size_t> best;
    for (auto place = good + 1; place < bad; ++place) {
      const bool was_skipped =
          std::ranges::find(m_result.steps, m_specs[place], &Bisection::Step::spec) != m_result.steps.end();
      if (!was_skipped && (!best || offset(place) < offset(*best))) {
        best = place;
      }
    }
    return best;
  }

  Verdict verdict_on(std::size_t place) {
    const auto& spec = m_specs[place];
    if (!m_verdicts.contains(spec)) {
      m_context.progress.note("bisect", "trying " + spec);
      const auto verdict = try_out(spec);
      m_verdicts[spec] = verdict;
      os::replace_file(progress_file(),
                       json_text({{"format", k_bisect_format}, {"specs", m_specs}, {"verdicts", m_verdicts}}));
    }
    m_context.progress.note("bisect", fmt::format("{}: {}", spec, name_of(m_verdicts[spec])));
    m_result.steps.push_back({spec, m_verdicts[spec]});
    return m_verdicts[spec];
  }

  Verdict try_out(const std::string& spec) const {
    constexpr int k_cannot_test = 125;
    constexpr int k_first_signal = 128;
    const auto built = install::install(m_context, request_for(spec), {.replace = true, .quiet = true});
    if (const auto& failure = built.failure) {
      if (failure->code != ExitCode::cannot_build && failure->code != ExitCode::no_source) {
        throw Error(*failure);
      }
      m_context.progress.finding({.id = failure->id,
                                  .cause = fmt::format("{} is skipped: {}", spec, failure->message),
                                  .evidence = failure->details});
      return Verdict::skip;
    }
    os::Command command{.arguments = {"sh", "-c", m_request.command},
                        .environment = m_context.environment,
                        .timeout = std::chrono::seconds(m_request.timeout_seconds)};
    install::usage_of(m_context, install::find_generation(m_context, {.name = k_candidate}))
        .apply_to(command.environment);
    os::LineSplitter splitter([&](std::string_view line) { m_context.progress.tool_output(line); });
    const auto outcome = os::stream(command, [&](std::string_view data) { splitter.feed(data); });
    splitter.finish();
    if (outcome.end == os::Outcome::End::timed_out) {
      return Verdict::bad;
    }
    if (outcome.end != os::Outcome::End::exited || outcome.code >= k_first_signal) {
      throw Error(ExitCode::failure, "bisect-aborted",
                  fmt::format("with {} the command {}, which ends the search", spec, outcome.describe()),
                  "if a crash is the fault that you seek, end the command with `|| exit 1`");
    }
    if (outcome.code == k_cannot_test) {
      return Verdict::skip;
    }
    return outcome.ok() ? Verdict::good : Verdict::bad;
  }

  const BisectRequest& m_request;
  fs::path m_home;
  install::Context m_context;
  Strings m_specs;
  std::map<std::string, Verdict> m_verdicts;
  Bisection m_result;
};

} // namespace

Bisection bisect(const install::Context& context, const BisectRequest& request) {
  return Bisector(context, request).run();
}

} // namespace ompiup::support
