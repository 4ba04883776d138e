#pragma once

#include "build/fast/input_digests.hpp"
#include "build/fast/libtool_settings.hpp"
#include "build/fast/survey.hpp"
#include "recipe/speed_recipe.hpp"

namespace ompiup::build {

// The object that a .lo file stands for. Any other file stands for itself.
fs::path object_behind(const fs::path& file);

// One run of a compiler, as make or libtool would start it.
struct Compilation {
  fs::path directory;
  Strings command;            // the compiler and its flags
  Strings static_command;     // empty unless libtool would compile it a second time, for a static library
  MacroValues varying_macros; // those of its -D flags that may differ between builds
  Strings steady_command;     // `command` without their values
  std::string source;
  fs::path target; // the .lo or .o file; like `source`, relative to `directory`
  std::string libtool_version;
  bool is_fortran = false;
  Paths after; // the targets whose Fortran modules it may read

  fs::path object() const { return object_behind(target); }
  fs::path static_object() const { return fs::path(target).replace_extension(".o"); }
  fs::path absolute_target() const { return normal_path(target, directory); }
  // The directories of -I and -iquote, in the order of the search.
  Paths include_directories() const;
  // Tells make and libtool that the object is there.
  void mark_done() const;
};

// The commands of the compilers that may be run directly. Each is empty if that language's may not.
struct DirectCommands {
  Strings c;
  Strings fortran;
};

// Null unless the request is a plain compile by one of `compilers`, and its libtool, if any, is recognised.
std::optional<Compilation> parse_compilation(const Request& request, const DirectCommands& compilers,
                                             LibtoolScripts& libtools, const recipe::SpeedRecipe& recipe);

} // namespace ompiup::build
