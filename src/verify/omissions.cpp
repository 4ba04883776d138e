#include "verify/omissions.hpp"

namespace ompiup::verify {

Omissions omissions_of(const std::string& check, Session& session) {
  const auto& release = session.tree().version;
  Omissions omissions;
  if (const auto* recipe = find_named(session.recipes().gate.checks, check)) {
    for (const auto& omission : recipe->left_out) {
      if (omission.when.holds(release, session.info().output)) {
        (omission.only_case.empty() ? omissions.whole : omissions.cases[omission.only_case]) = omission.why;
      }
    }
  }
  // A tree that was built without the cure has its fault by choice or by age, and `plan` warns of it.
  const auto fixes = session.plan() == nullptr ? Strings{} : session.plan()->build.fix_ids();
  for (const auto& problem : session.recipes().problems) {
    if (!problem.when.release.contains(release) || contains(fixes, problem.id)) {
      continue;
    }
    if (problem.check == check) {
      omissions.whole = "this release is known to fail it, and was built without the fix: " + problem.what;
    } else if (problem.check.starts_with(check + "/")) {
      omissions.cases[problem.check.substr(check.size() + 1)] = "this release is known to fail it";
    }
  }
  return omissions;
}

} // namespace ompiup::verify
