#include "verify/verify.hpp"

#include "verify/checks.hpp"
#include "verify/node_checks.hpp"

namespace ompiup::verify {
namespace {

struct Check {
  std::string_view name;
  Verdict (*run)(Session&);
};

constexpr auto k_checks = std::to_array<Check>({
    {"version", check_version},
    {"features", check_features},
    {"debug", check_debug},
    {"defaults", check_defaults},
    {"linkage", check_linkage},
    {"wrappers", check_wrappers},
    {"compile-c", check_compile_c},
    {"compile-fortran", check_compile_fortran},
    {"world-size", check_world_size},
    {"ring", check_ring},
    {"reduce-scatter", check_reduce_scatter},
    {"reductions", check_reductions},
    {"standard-abi", check_standard_abi},
    {"isolation", check_isolation},
    {"commands", check_commands},
});

// A tree that was built without the cure has its fault by choice or by age, and `plan` warns of it.
const recipe::Problem* uncured_problem(const Check& check, const Session& session) {
  const auto fixes = session.plan() == nullptr ? Strings{} : session.plan()->build.fix_ids();
  const auto& problems = session.recipes().problems;
  const auto found = std::ranges::find_if(problems, [&](const recipe::Problem& each) {
    return each.check == check.name && each.when.release.contains(session.tree().version) && !contains(fixes, each.id);
  });
  return found == problems.end() ? nullptr : &*found;
}

Verdict verdict_of(const Check& check, Session& session) {
  if (session.is_skipped(std::string(check.name))) {
    return skip("skipped on request");
  }
  if (const auto* problem = uncured_problem(check, session)) {
    return skip("this release is known to fail it, and was built without the fix: " + problem->what);
  }
  try {
    return check.run(session);
  } catch (const Error& error) {
    if (error.diagnostic().code != ExitCode::check_failed) {
      throw;
    }
    return fail(trim(fmt::format("{} {}", error.what(), first_line(join(error.diagnostic().details, "\n")))));
  }
}

} // namespace

Report run_checks(const Request& request, const recipe::Recipes& recipes, const recipe::Assets& assets) {
  Session session(request, recipes, assets);
  for (const auto& check : k_checks) {
    const auto verdict = verdict_of(check, session);
    session.report().checks.push_back(
        {.id = std::string(check.name), .status = verdict.status, .detail = verdict.detail});
  }
  if (request.nodes) {
    check_nodes(session, *request.nodes);
  }
  return session.report();
}

bool is_local_check(const std::string& id) { return find_named(k_checks, id) != nullptr; }

Strings check_ids() {
  auto ids = names_of(k_checks);
  ids.emplace_back("nodes");
  return ids;
}

void validate_check_ids(const Strings& ids) {
  auto known = check_ids();
  known.emplace_back("all");
  for (const auto& id : ids) {
    if (!contains(known, id) && !contains(node_check_ids(), id)) {
      throw Error(ExitCode::usage, "unknown-check", fmt::format("there is no check `{}` to skip", id),
                  suggest(id, known, "the checks are " + join(known, ", ")));
    }
  }
}

} // namespace ompiup::verify
