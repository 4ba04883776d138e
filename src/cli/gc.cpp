#include "cli/verbs.hpp"
#include "manage/garbage.hpp"

namespace ompiup::cli {

Action define_gc(CLI::App& verb) {
  verb.description("Delete old generations, unused downloads and what killed runs left");
  verb.footer(
      "The profile's `keep` says how many generations stay beside each live one.\n\nExample:\n  ompiup gc --dry-run");
  auto dry_run = std::make_shared<bool>(false);
  verb.add_flag("--dry-run", *dry_run, "only list what would go");
  return [dry_run](const Invocation& call) {
    auto items = Json::array();
    std::vector<Strings> rows;
    std::uint64_t bytes = 0;
    for (const auto& item : manage::collect_garbage(call.context, *dry_run)) {
      items.push_back({{"what", item.what()}, {"path", item.path}, {"bytes", item.bytes}});
      rows.push_back({item.what(), format_bytes(item.bytes), item.path.string()});
      bytes += item.bytes;
    }
    call.console.print_json({{"dry_run", *dry_run}, {"removed", items}, {"bytes", bytes}});
    if (*dry_run || !call.console.options().quiet) {
      call.console.print_table(rows);
    }
    const auto freed = fmt::format("{} {}", *dry_run ? "Would free" : "Freed", format_bytes(bytes));
    call.console.say(rows.empty() ? "Nothing to delete" : freed);
    return 0;
  };
}

} // namespace ompiup::cli
