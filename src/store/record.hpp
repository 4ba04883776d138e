#pragma once

#include "plan/plan.hpp"
#include "profile/build_flags.hpp"
#include "tree/check_result.hpp"
#include "tree/tree.hpp"

namespace ompiup::store {

// What one generation is, and how it came to be. It lies in the tree, and so moves with it.
struct Record {
  enum class Status { checked, failed, adopted };

  int generation = 0;
  Status status = Status::failed;
  std::string created;
  std::string created_by;
  std::string spec;
  profile::BuildFlags flags;
  std::string source_origin;
  std::string source_sha256;
  std::string source_commit;
  plan::Plan plan;
  Strings skipped_checks;
  tree::CheckResults checks;
  std::map<std::string, double> seconds;
  std::map<std::string, std::string> module_sums; // by path in the tree
  Paths carried_files;                            // the site's own, in etc

  // Throws if it is missing, damaged or of a newer format.
  static Record read(const fs::path& tree);
  void write(const fs::path& tree) const;
};

std::string_view name_of(Record::Status status);
bool has_metadata(const fs::path& tree);

struct Generation {
  fs::path path;
  Record record;
  bool live = false;

  int number() const { return record.generation; }
  std::string label() const; // "NAME@N"
  tree::Tree tree() const;
};

} // namespace ompiup::store
