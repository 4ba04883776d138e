#include "os/files.hpp"
#include "verify/checks.hpp"

namespace ompiup::verify {
namespace {

// Every rank must have given `expected` for `test`.
Verdict judge_answers(Session& session, const std::string& test, const std::string& expected,
                      const std::string& success, const std::string& wrapper = "mpicc") {
  const auto* job = session.job(wrapper);
  if (job == nullptr) {
    return fail("the test program does not compile");
  }
  const auto answers = job->answers_to(test);
  if (const auto wrong = std::ranges::find_if(answers, [&](const auto& answer) { return answer != expected; });
      wrong != answers.end()) {
    return fail(fmt::format("a rank reports {}", *wrong));
  }
  if (answers.size() != k_ranks) {
    return fail(
        fmt::format("{} of {} ranks got that far; mpirun {}", answers.size(), k_ranks, session.explain(job->outcome)));
  }
  // If a job passed every test and then failed, only the check of the launch itself reports that.
  if (!job->outcome.ok() && test == "world-size" && job->answers_to("done").size() == k_ranks) {
    return fail("the job did not end cleanly: mpirun " + session.explain(job->outcome));
  }
  return pass(success);
}

// The files of that feature's library, such as libevent_core-2.1.so.7, that were loaded from any place.
Paths loaded_copies(const recipe::FeatureRecipe& feature, const Paths& loaded) {
  Strings names;
  for (const auto& library : feature.find ? feature.find->libraries : Strings{}) {
    append(names, {fmt::format("lib{}.so*", library), fmt::format("lib{}-[0-9]*.so*", library)});
  }
  auto copies = loaded;
  std::erase_if(copies, [&](const fs::path& file) { return !matches_any_glob(file.filename().string(), names); });
  return copies;
}

// Two copies of PMIx, hwloc or libevent in one process share symbols but not state.
Verdict judge_built_libraries(Session& session, const Paths& loaded) {
  Strings proven;
  for (const auto& feature :
       session.plan() == nullptr ? std::vector<plan::Feature>{} : session.plan()->build.features) {
    const auto* recipe = find_named(session.recipes().features, feature.name);
    if (!feature.built || recipe == nullptr) {
      continue;
    }
    const auto planned = os::real_path(session.tree().place_of(feature.prefix));
    for (const auto& file : loaded_copies(*recipe, loaded)) {
      if (!is_within(file, planned)) {
        return fail(fmt::format("the job loaded `{}`, which is not the {} in `{}`", file, feature.title, planned));
      }
      append_unique(proven, feature.title);
    }
  }
  return pass(proven.empty() ? "" : "; they loaded only the built " + join(proven, ", "));
}

} // namespace

Verdict check_world_size(Session& session) {
  return judge_answers(session, "world-size", fmt::format("a world of {}", k_ranks),
                       fmt::format("{} ranks form one world", k_ranks));
}

Verdict check_ring(Session& session) { return judge_answers(session, "ring", "ok", "a token goes round all ranks"); }

Verdict check_reduce_scatter(Session& session) {
  return judge_answers(session, "reduce-scatter", "ok", "4 MB are summed and scattered rightly");
}

Verdict check_reductions(Session& session) {
  const auto* job = session.job();
  if (job != nullptr && contains(job->answers_to("reductions"), "unknown")) {
    return skip("its mpi.h has no MPI_UNSIGNED_LONG");
  }
  return judge_answers(session, "reductions", "ok", "MPI_MIN and MPI_MAX are right on large unsigned values");
}

Verdict check_standard_abi(Session& session) {
  const std::string wrapper = "mpicc_abi";
  if (!os::is_program(session.tree().program(wrapper))) {
    return skip("it has no " + wrapper);
  }
  if (const auto why = session.missing_compiler(wrapper); !why.empty()) {
    return skip(why);
  }
  if (const auto& outcome = session.compile(basic_program(wrapper)); !outcome.ok()) {
    return fail(fmt::format("{} {}", wrapper, session.explain(outcome)));
  }
  for (const char* test : k_basic_tests) {
    if (auto verdict = judge_answers(session, test, "ok", "", wrapper);
        !session.is_skipped(test) && verdict.status == tree::CheckResult::Status::fail) {
      return verdict;
    }
  }
  return judge_answers(session, "world-size", fmt::format("a world of {}", k_ranks),
                       "the job also passes when " + wrapper + " builds it", wrapper);
}

Verdict check_isolation(Session& session) {
  static const Pattern k_soname(R"(^(lib.*?\.so\.\d+))");
  const auto* job = session.job();
  if (job == nullptr || job->loaded_files.empty()) {
    return fail("no rank got far enough to show what it had loaded");
  }
  const auto tree = os::real_path(session.tree().path);
  const auto live = os::real_path(session.tree().prefix);
  const auto libdir = tree / tree::library_directory(tree);
  std::size_t own = 0;
  Strings foreign;
  for (const auto& file : job->loaded_files) {
    const auto soname = k_soname.capture(file.filename().string());
    if (is_within(file, tree)) {
      ++own;
    } else if (is_within(file, live) ||
               (!soname.empty() && session.plan() != nullptr && os::is_present(libdir / soname)) ||
               soname.starts_with("libmpi.")) {
      foreign.push_back(file.string());
    }
  }
  if (!foreign.empty()) {
    return fail(fmt::format("the job loaded {} of another tree, `{}` for one", counted(foreign.size(), "file"),
                            foreign.front()));
  }
  auto verdict = judge_built_libraries(session, job->loaded_files);
  if (verdict.status == tree::CheckResult::Status::pass) {
    verdict.detail.insert(
        0, fmt::format("ranks and launcher loaded {} of this tree, and none of another", counted(own, "file")));
  }
  return verdict;
}

Verdict check_commands(Session& session) {
  const auto& commands = session.settings().commands;
  if (commands.empty()) {
    return skip("the profile has no `checks.commands`");
  }
  for (const auto& command : commands) {
    const auto outcome = session.run({"sh", "-c", command}, {{"MPI_HOME", session.tree().path.string()},
                                                             {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
                                                             {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"}});
    if (!outcome.ok()) {
      return fail(fmt::format("`{}` {}", command, session.explain(outcome)));
    }
  }
  return pass(counted(commands.size(), "command") + " of the profile succeeded");
}

} // namespace ompiup::verify
