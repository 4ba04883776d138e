#pragma once

#include "recipe/condition.hpp"

namespace ompiup::recipe {

// How to find a library's build files.
struct LibrarySearch {
  Strings headers;   // any one of them
  Strings libraries; // any one of them, as in -lNAME
  bool library_optional = false;
  Strings library_directories; // below a prefix, besides the usual ones
  Strings variables;
  std::string libdir_variable;
  Strings vendor_prefixes; // preferred to the system's copy
  Strings prefixes;
  std::string beside; // a program whose prefix is worth a look
  std::string pkg_config;
  std::string version_header;
  Strings version_macros;
  std::optional<Pattern> version_pattern;
  std::string version_file;
  Strings tool;
  std::optional<Pattern> tool_version;
  Strings markers; // words to look for in the header, and in what the tool prints
  std::string plugin_directory;
};

// Copies of a library that some releases cannot, or should not, use.
struct BadPair {
  VersionRange releases;
  std::optional<VersionRange> versions;
  std::string lacks; // a marker, or "library"
  std::string lacks_plugin;
  Condition when;
  std::string why;
};

struct AutoRule {
  Condition when;
  std::string why;
};

// Arguments that take the place of a feature's usual ones.
struct SpecialOptions {
  Condition when;
  Strings configure;
};

// How a feature shows in an installed tree. One of the four kinds is given.
struct Proof {
  Strings components; // any one of them
  std::string output; // a pattern in `ompi_info --all --parsable`
  std::string file;
  std::string absent_file;
  bool launcher = false; // it is the launcher's, so a build with an external one has no say in it
};

struct ProofRule {
  VersionRange releases;
  Proof proof;
};

struct FeatureRecipe {
  std::string name;
  std::string title;
  VersionRange releases;
  Strings options; // the first is passed, as options.yaml respells it; the others are only recognised
  std::string libdir_option;
  std::vector<SpecialOptions> instead;
  bool bundled = false;
  bool run_path = true;
  bool match_slurm = false;
  std::optional<LibrarySearch> find;
  std::string packages;
  Strings needs;
  Condition requirement;
  std::string unmet;
  std::vector<BadPair> refuse;
  std::vector<BadPair> avoid;
  std::vector<AutoRule> automatic;
  std::string otherwise;
  std::optional<Severity> when_missing; // how loudly to say that the site calls for it but it cannot be had
  Strings provides;
  std::string pml; // that jobs choose when it drives a fabric
  std::vector<ProofRule> proofs;

  Proof proof_for(const Version& release) const;
};

// Features that cannot drive some cards of a fabric.
struct DriverLimit {
  Strings drivers;
  Strings not_via;
  std::string why;
};

struct FabricRecipe {
  std::string name;
  std::string title;
  Strings drivers;
  std::string link_layer;
  std::string node_type; // with it, the fabric also takes the ports of drivers that no fabric lists
  Strings via;
  std::vector<Trait> presumed_by;
  Strings software;
  bool presumed_when_down = false;
  bool ethernet = false;
  std::vector<DriverLimit> limits;

  const DriverLimit* limit_of(const std::string& driver) const;
};

void from_node(const yaml::Node& node, FeatureRecipe& feature);
void from_node(const yaml::Node& node, FabricRecipe& fabric);

} // namespace ompiup::recipe
