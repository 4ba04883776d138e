#include "tree/proof.hpp"

#include "tree/tree.hpp"

namespace ompiup::tree {

std::string unmet_proof(const recipe::Proof& proof, const fs::path& tree, const TreeInfo& info) {
  if (!proof.components.empty() &&
      std::ranges::none_of(proof.components, [&](const auto& name) { return info.components.contains(name); })) {
    return fmt::format("no {} component", join(proof.components, " or "));
  }
  if (!proof.output.empty() && !Pattern(proof.output).found_in(info.output)) {
    return "ompi_info does not show it";
  }
  if (!proof.file.empty() && !holds_file(tree, proof.file)) {
    return "no " + proof.file;
  }
  if (!proof.absent_file.empty() && holds_file(tree, proof.absent_file)) {
    return "the bundled copy was built instead";
  }
  return "";
}

} // namespace ompiup::tree
