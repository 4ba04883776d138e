#include "recipe/fix_recipe.hpp"

namespace ompiup::recipe {

void from_node(const yaml::Node& node, Edit& edit) {
  node.read({{"file", edit.file}, {"from", edit.from}, {"to", edit.to}, {"done", edit.done}});
  if (edit.file.empty() || edit.from.empty()) {
    node.fail("an edit needs `file` and `from`", "add the missing key");
  }
  if (edit.file.starts_with('/') || contains(split(edit.file, "/"), "..")) {
    node.fail(fmt::format("`{}` is not inside the source", edit.file), "give its path from the top of the source");
  }
}

void from_node(const yaml::Node& node, Fix& fix) {
  node.read({{"id", fix.id},
             {"when", fix.when},
             {"why", fix.why},
             {"revision", fix.revision},
             {"part", fix.part},
             {"edits", fix.edits}});
  if (fix.id.empty() || fix.why.empty() || fix.edits.empty()) {
    node.fail("a fix needs `id`, `why` and `edits`", "add the missing key");
  }
}

void from_node(const yaml::Node& node, Problem& problem) {
  node.read({{"id", problem.id},
             {"when", problem.when},
             {"what", problem.what},
             {"fixed_in", problem.fixed_in},
             {"check", problem.check}});
  if (problem.id.empty() || problem.what.empty()) {
    node.fail("a problem needs `id` and `what`", "add the missing key");
  }
}

} // namespace ompiup::recipe
