#include "plan/unfit_text.hpp"

namespace ompiup::plan {
namespace {

// configure and libtool hand these to the shell unquoted. False if it is refused.
bool check_build_path(Plan& plan, const std::string& what, const fs::path& path, const std::string& fix) {
  const auto bad = unsafe_path_character(path);
  if (bad) {
    plan.block("bad-prefix", fmt::format("{} `{}` holds {}, which Open MPI's build cannot handle", what, path, *bad),
               fix);
  }
  return !bad;
}

void check_feature_paths(Plan& plan) {
  for (const auto& feature : plan.build.features) {
    const auto fix = fmt::format("make a link to it with a plain name, and give that as `--with {}=DIR`", feature.name);
    if (check_build_path(plan, feature.title + "'s prefix", feature.prefix, fix)) {
      check_build_path(plan, feature.title + "'s library directory", feature.libdir, fix);
    }
  }
}

void check_arguments(Plan& plan) {
  for (const auto& argument : plan.build.configure) {
    if (argument.from_user && (!is_utf8(argument.arg) || has_control_character(argument.arg))) {
      plan.block("bad-option",
                 fmt::format("the argument `{}` holds a line break, a control character or a byte that is not UTF-8",
                             first_line(argument.arg)),
                 "retype it on one line, since configure copies its arguments into a C string");
    }
  }
}

void check_module_text(Plan& plan) {
  const auto& modules = plan.modules;
  if (const auto bad = unsafe_path_character(modules.directory)) {
    plan.block("bad-module-text",
               fmt::format("the module directory `{}` holds {}, which Lmod cannot handle", modules.directory, *bad),
               "set `modules.dir` to another place");
  }
  // Lmod turns a Tcl module into Lua, and puts a message between brackets that this would close.
  if (!modules.lua && Pattern(R"(\]=+\]|\]=+\z)").found_in(modules.deprecated)) {
    plan.block("bad-module-text", "`deprecated` holds `]=`, which Lmod would take for syntax in a Tcl module",
               "reword it, or set `modules.format` to `both`");
  }
  static const Pattern k_lost_from_tcl(R"([\x80-\xff]| \z)");
  auto values = modules.all_variables();
  values.push_back({.name = "MPI_HOME", .value = plan.prefix.string()});
  for (const auto& variable : values) {
    if (!modules.lua && k_lost_from_tcl.found_in(variable.value)) {
      plan.block("bad-module-text",
                 fmt::format("the value of `{}` ends in a space or is not ASCII, and Lmod changes that in a Tcl module",
                             variable.name),
                 "set `modules.format` to `both`; Environment Modules ignores the Lua file");
    }
  }
}

} // namespace

void refuse_unfit_text(Plan& plan) {
  // The modules lie in the root by default, and one complaint about that is enough.
  if (check_build_path(plan, "the prefix", plan.prefix, "choose another place with --root or --prefix") &&
      plan.modules.exist()) {
    check_module_text(plan);
  }
  check_feature_paths(plan);
  check_arguments(plan);
}

} // namespace ompiup::plan
