#pragma once

#include "base/json.hpp"
#include "plan/plan.hpp"

// These keys are both `plan --json` and part of the stored record: add to them, but never rename one.

namespace ompiup::recipe {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Proof, components, output, file, absent_file)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Edit, file, from, to, done)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Fix, id, why, part, edits)

} // namespace ompiup::recipe

namespace ompiup::plan {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Argument, arg, why, from_user)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Parameter, file, name, value, why, from_user, from_flag, carried,
                                                planned_value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Variable, name, value, why, from_user)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Feature, name, title, on, why, version, prefix, libdir, prefix_given,
                                                run_path, proof, built)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Tool, command, family, version)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Patch, path, sha256)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(InputFile, path, sha256)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Source, identity, urls, sha256, linked_sha256)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Modules, lua, tcl, directory, name, family, variables, paths, left_out,
                                                load, hierarchical, extend_modulepath, prepended, hidden, deprecated)
// A plan's object holds the keys of its build too. The build's environment is left out: it may hold a licence key, and
// records are readable by all.
void to_json(Json& json, const Plan& plan);
void from_json(const Json& json, Plan& plan);

} // namespace ompiup::plan
