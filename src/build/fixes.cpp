#include "build/fixes.hpp"

#include "base/error.hpp"
#include "base/quote.hpp"
#include "os/files.hpp"

namespace ompiup::build {
namespace {

bool is_corrected(const std::string& text, const recipe::Edit& edit) {
  if (!edit.done.empty() && has_text(text, edit.done)) {
    return true;
  }
  // An edit that only adds to a text leaves that text in place.
  const bool has_fault =
      has_text(edit.to, edit.from) ? has_text(replace_all(text, edit.to, ""), edit.from) : has_text(text, edit.from);
  return !has_fault && !edit.to.empty() && has_text(text, edit.to);
}

} // namespace

void apply_fix(const recipe::Fix& fix, const fs::path& source, Progress& progress) {
  if (!fix.part.empty() && !os::is_present(source / fix.part)) {
    progress.note("fix", fmt::format("{} is not needed, since this source has no {}", fix.id, fix.part));
    return;
  }
  bool has_edited = false;
  for (const auto& edit : fix.edits) {
    const auto text = os::try_read(source / edit.file);
    if (text && is_corrected(*text, edit)) {
      continue;
    }
    if (!text || !has_text(*text, edit.from)) {
      throw Error(
          {.code = ExitCode::cannot_build,
           .id = "fix-failed",
           .message = fmt::format("the source fix `{}` does not apply: `{}` {}", fix.id, edit.file,
                                  text ? "does not hold the text that it corrects" : "is not in this source"),
           .hint = fmt::format("if this source does not need it, put `fixes: {{{}: no}}` in the profile", fix.id),
           .details = lines(edit.from)});
    }
    os::write_file(source / edit.file, replace_all(*text, edit.from, edit.to));
    has_edited = true;
  }
  progress.note("fix", has_edited ? fmt::format("{}: {}", fix.id, fix.why) : fix.id + " is in this source already");
}

std::string edit_command(const recipe::Edit& edit) {
  return shell_command({"env", "FROM=" + edit.from, "TO=" + edit.to, "perl", "-0pi", "-e",
                        R"(s/\Q$ENV{FROM}\E/$ENV{TO}/g)", "--", edit.file});
}

} // namespace ompiup::build
