#pragma once

#include "plan/plan_json.hpp"
#include "store/record.hpp"

// The stored format: add keys with a default, but never rename one or change its meaning.

namespace ompiup::profile {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Imitation, release, features, arguments, parameters)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(BuildFlags, debug, name, prefix, with, without, mca, cc, cxx, fc,
                                                toolchain, load_modules, patches, like, imitation, sha256, skip_checks,
                                                plain, configure, listed)
} // namespace ompiup::profile

namespace ompiup::tree {
NLOHMANN_JSON_SERIALIZE_ENUM(CheckResult::Status, {{CheckResult::Status::skip, "skip"},
                                                   {CheckResult::Status::pass, "pass"},
                                                   {CheckResult::Status::fail, "fail"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CheckResult, id, status, detail)
} // namespace ompiup::tree

namespace ompiup::store {
NLOHMANN_JSON_SERIALIZE_ENUM(Record::Status, {{Record::Status::failed, "failed"},
                                              {Record::Status::checked, "checked"},
                                              {Record::Status::adopted, "adopted"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Record, generation, status, created, created_by, spec, flags,
                                                source_origin, source_sha256, source_commit, plan, skipped_checks,
                                                checks, seconds, module_sums, carried_files, settings_seen, cache_entry,
                                                root, root_inode, imported_from, processor_features, package)
} // namespace ompiup::store
