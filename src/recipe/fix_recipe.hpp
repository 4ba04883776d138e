#pragma once

#include "recipe/condition.hpp"

namespace ompiup::recipe {

// Replaces each occurrence of one text in one file of the source.
struct Edit {
  std::string file;
  std::string from;
  std::string to;
  std::string done; // a text that shows the file to need no edit, beside `to`
};

// A small correction of upstream's source.
struct Fix {
  std::string id;
  Condition when;
  std::string why;
  int revision = 1;
  std::string part; // a source that lacks this directory has nothing to correct
  std::vector<Edit> edits;
};

// A fault of some releases that can give wrong results.
struct Problem {
  std::string id;
  Condition when;
  std::string what;
  std::vector<Version> fixed_in; // the first good release of each series
  std::string check;             // the one that shows it, if any, as CHECK or CHECK/CASE
};

void from_node(const yaml::Node& node, Fix& fix);
void from_node(const yaml::Node& node, Problem& problem);

} // namespace ompiup::recipe
