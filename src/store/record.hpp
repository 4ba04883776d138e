#pragma once

#include "os/files.hpp"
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
  Strings settings_seen;      // the sha256 of each file in the etc that this generation's settings were carried from
  std::string cache_entry;    // the file in the binary cache that holds these binaries
  fs::path imported_from;     // the archive, if it was not built in this root
  Strings processor_features; // that an imported tree needs
  std::string package;        // the system package that holds it, in place of a root
  // The root that made it. Older records name none. A root that is moved within its file system keeps the inode.
  fs::path root;
  std::uint64_t root_inode = 0;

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
  // Equal for two generations that were made with the same binaries. It is empty for an adopted tree.
  std::string binaries_digest() const;
  // When configure ended for those binaries, which may be long before this generation was made.
  os::FileTime build_time() const;
};

} // namespace ompiup::store
