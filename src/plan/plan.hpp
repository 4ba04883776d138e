#pragma once

#include "site/site.hpp"

namespace ompiup::plan {

struct Argument {
  std::string arg;
  std::string why;
  bool from_user = false;
};

struct Parameter {
  std::string file;
  std::string name;
  std::string value;
  std::string why;
  bool from_user = false;
  bool from_flag = false;
  // In a record: it was set by hand in an earlier tree, in place of the plan's value, if that had one.
  bool carried = false;
  std::string planned_value;
};

struct Variable {
  std::string name;
  std::string value;
  std::string why;
  bool from_user = false;
};

struct Feature {
  std::string name;
  std::string title;
  bool on = false;
  std::string why;
  std::string version; // of the library built against
  fs::path prefix;
  fs::path libdir;
  bool prefix_given = false;
  bool built = false;    // by ompiup
  bool run_path = false; // programs load it from `libdir`
  recipe::Proof proof;

  bool is_private() const { return !prefix.empty() && prefix != "/usr"; } // rather than the system's copy
};

struct Tool {
  std::string command; // empty for a language that is off
  std::string family;
  Version version;

  static Tool of(const site::Compiler& compiler);
  std::string describe() const;
};

struct Patch {
  fs::path path;
  std::string sha256;
};

// A file outside the source that the build reads, since an argument names it.
struct InputFile {
  fs::path path;
  std::string sha256;

  bool operator==(const InputFile&) const = default;
};

struct Source {
  std::string identity; // equal for two sources only if they hold the same code
  Strings urls;
  std::string sha256;
  std::string linked_sha256; // of what a checkout's links lead to outside it
  bool is_local = false;     // a file or directory, which no pin can hold still; not stored

  bool has_same_code(const Source& other) const {
    return identity == other.identity && linked_sha256 == other.linked_sha256;
  }
};

struct Modules {
  bool lua = false;
  bool tcl = false;
  fs::path directory;
  std::string name; // as users load it
  std::string family;
  std::vector<Variable> variables;
  std::vector<Variable> paths;     // the profile's additions to search paths, which come after the tree's own entries
  std::vector<Variable> prepended; // those that come before the tree's own, the frontmost last
  Strings left_out;                // the built-in variables that the profile removes
  Strings load;                    // the site's modules that the build had, and that its users need
  bool hierarchical = false;       // the compiler's module leads to `directory`
  Strings extend_modulepath;
  bool hidden = false;    // `module avail` does not list it
  std::string deprecated; // why, in the site's words

  std::vector<Variable> all_variables() const; // with the paths
  bool exist() const { return lua || tcl; }
  std::string deprecation_notice() const; // empty unless it is deprecated
  fs::path path() const { return directory / name; }
};

// All that goes into the binaries.
struct Build {
  Source source;
  std::vector<Patch> patches;
  std::vector<recipe::Fix> fixes;
  bool debug = false;
  Tool cc;
  Tool cxx;
  Tool fc;
  std::vector<Feature> features;
  std::vector<Argument> configure;
  std::map<std::string, std::string> environment;
  std::vector<InputFile> inputs;
  std::string wrappers_sha256; // of what the compilers that are scripts pass on
  std::string key;

  bool has(std::string_view feature) const; // whether it is on
  Strings configure_arguments() const;
  Strings fix_ids() const;
  // Where programs load the features' libraries from.
  Paths private_library_directories() const;
  Paths system_library_directories() const;
  // The words of one of configure's variables, such as CFLAGS.
  Strings flags(const std::string& variable) const;
};

struct Plan {
  std::string name;
  Version version;
  bool version_is_guess = false; // the source has not been fetched, so no install is made from this plan
  std::string resolved_spec;
  bool development = false;
  fs::path prefix;
  Strings profiles; // the files that were read
  int revision = 1; // of the recipes that it follows
  std::string toolchain;
  Strings fabrics;
  Build build;

  // These can change without compiling.
  std::vector<Parameter> mca;
  Modules modules;
  Strings srun_types; // the PMI with which srun is promised to work
  std::string settings_key;

  std::map<std::string, std::string> site_versions; // of what it ran beside, but was not built against
  Findings findings;

  std::string key() const { return build.key + settings_key; }
  // Adds an error finding, which stops the install.
  void block(const std::string& id, const std::string& cause, const std::string& fix) {
    findings.push_back({.id = id, .severity = Severity::error, .cause = cause, .fix = fix});
  }
};

} // namespace ompiup::plan
