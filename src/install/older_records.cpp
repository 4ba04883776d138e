#include "install/older_records.hpp"

#include "plan/keys.hpp"

namespace ompiup::install {

void recognise_older_records(store::Contents& contents, const PlannedInstall& planned) {
  const auto& plan = planned.plan;
  const auto older_key = plan::build_key_without_inputs(plan);
  if (older_key == plan.build.key) {
    return;
  }
  auto files = planned.linked_files;
  std::ranges::transform(plan.build.inputs, std::back_inserter(files), &plan::InputFile::path);
  const auto recognise = [&](store::Generation& generation) {
    const auto built = generation.build_time();
    const auto is_unchanged = [&](const fs::path& file) { return os::change_time(file) <= built; };
    auto& recorded = generation.record.plan;
    if (recorded.build.key != older_key || !std::ranges::all_of(files, is_unchanged)) {
      return;
    }
    recorded.build = plan.build;
  };
  // What was rolled back stays so, whatever those files hold now.
  for (auto& rejected : contents.state.rejected) {
    rejected = replace_all(rejected, older_key, plan.build.key);
  }
  if (contents.live) {
    recognise(*contents.live);
  }
  std::ranges::for_each(contents.shelved, recognise);
}

} // namespace ompiup::install
