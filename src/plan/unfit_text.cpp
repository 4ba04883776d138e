#include "plan/unfit_text.hpp"

namespace ompiup::plan {

void refuse_unfit_text(Plan& plan) {
  const auto block = [&](const char* id, const std::string& cause, const std::string& fix) {
    plan.findings.push_back({.id = id, .severity = Severity::error, .cause = cause, .fix = fix});
  };
  // configure and libtool hand these to the shell unquoted.
  const auto check_path = [&](const std::string& what, const fs::path& path, const std::string& fix) {
    const auto bad = unsafe_path_character(path);
    if (bad) {
      block("bad-prefix", fmt::format("{} `{}` holds {}, which Open MPI's build cannot handle", what, path, *bad), fix);
    }
    return !bad;
  };
  const bool prefix_is_fit = check_path("the prefix", plan.prefix, "choose another place with --root or --prefix");
  for (const auto& feature : plan.features) {
    const auto fix = fmt::format("make a link to it with a plain name, and give that as `--with {}=DIR`", feature.name);
    if (check_path(feature.title + "'s prefix", feature.prefix, fix)) {
      check_path(feature.title + "'s library directory", feature.libdir, fix);
    }
  }
  const auto is_line = [](const std::string& text) { return is_utf8(text) && !has_control_character(text); };
  for (const auto& argument : plan.configure) {
    if (argument.from_user && !is_line(argument.arg)) {
      block("bad-option",
            fmt::format("the argument `{}` holds a line break, a control character or a byte that is not UTF-8",
                        first_line(argument.arg)),
            "retype it on one line, since configure copies its arguments into a C string");
    }
  }
  // Lmod does not quote it either.
  if (const auto bad = plan.modules.exist() ? unsafe_path_character(plan.modules.directory) : std::nullopt;
      bad && prefix_is_fit) {
    block("bad-module-directory",
          fmt::format("the module directory `{}` holds {}, which Lmod cannot handle", plan.modules.directory, *bad),
          "set `modules.dir` to another place");
  }
}

} // namespace ompiup::plan
