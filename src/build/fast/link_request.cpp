#include "build/fast/link_request.hpp"

#include "base/pattern.hpp"
#include "build/fast/compilation.hpp"

namespace ompiup::build {
namespace {

// Each of these returns whether it knows the argument.

bool take_link_option(LinkRequest& link, const std::string& option, const std::string& value) {
  static const Pattern k_version(R"(\d+(?::\d+){0,2})");
  if (option == "-o") {
    link.output = value;
    return true;
  }
  if (option == "-rpath") {
    append_unique(link.run_paths, value);
    return value.starts_with('/');
  }
  if (option == "-release") {
    link.release = "-" + value;
    return true;
  }
  link.version = split(value, ":");
  return k_version.matches(value);
}

bool take_link_input(LinkRequest& link, const fs::path& file) {
  if (file.extension() == ".la") {
    link.libraries.push_back(file.string());
    return true;
  }
  const bool is_libtools = file.extension() == ".lo";
  const auto object = object_behind(file);
  link.inputs.push_back(normal_path(file, link.directory));
  link.objects.push_back(object.string());
  link.program_command.push_back(object.string());
  return is_libtools || file.extension() == ".o";
}

bool take_link_flag(LinkRequest& link, const std::string& flag, const recipe::SpeedRecipe& recipe) {
  if (flag == "-module") {
    link.is_module = true;
  } else if (flag == "-avoid-version") {
    link.avoids_version = true;
  } else if (flag == "-shared") {
    link.is_also_static = false;
  } else if (flag == "-export-dynamic") {
    link.exports_all = true;
  } else if (flag.starts_with("-l") || flag.starts_with("-L/")) {
    link.libraries.push_back(flag);
  } else if (flag != "-no-undefined") {
    const bool is_passed = matches_any_glob(flag, recipe.passed_link_flags);
    if (is_passed) {
      link.library_flags.push_back(flag);
    }
    if (flag == "-pthread") {
      append_unique(link.inherited_flags, flag);
    }
    link.program_command.push_back(flag);
    return (is_passed || matches_any_glob(flag, recipe.dropped_link_flags)) &&
           !matches_any_glob(flag, recipe.unsafe_link_flags);
  }
  return true;
}

} // namespace

// automake writes: --tag=CC --mode=link COMPILER ARGUMENTS...
std::optional<LinkRequest> parse_link(const Request& request, LibtoolScripts& libtools,
                                      const recipe::SpeedRecipe& recipe) {
  static const Pattern k_tag("--tag=(CC|FC)");
  static const Pattern k_output(R"([-+./\w]+)");
  const auto& arguments = request.arguments;
  const auto tag = arguments.size() > 3 && arguments[1] == "--mode=link" ? k_tag.parse(arguments[0]) : std::nullopt;
  const auto* libtool = tag ? libtools.settings(request.libtool, tag->front()) : nullptr;
  if (libtool == nullptr || !libtool->links_as_on_linux) {
    return std::nullopt;
  }
  LinkRequest link{.directory = request.directory,
                   .libtool = libtool,
                   .program_command = {arguments[2]},
                   .is_also_static = libtool->builds_static};
  for (std::size_t i = 3; i < arguments.size(); ++i) {
    const auto& argument = arguments[i];
    bool is_known = false;
    if (contains(Strings{"-o", "-rpath", "-release", "-version-info"}, argument)) {
      is_known = ++i < arguments.size() && take_link_option(link, argument, arguments[i]);
    } else if (argument.starts_with('-')) {
      is_known = take_link_flag(link, argument, recipe);
    } else {
      is_known = take_link_input(link, argument);
    }
    if (!is_known) {
      return std::nullopt;
    }
  }
  if (!k_output.matches(link.output.string()) ||
      contains(Strings{".a", ".o", ".lo"}, link.output.extension().string())) {
    return std::nullopt;
  }
  // Which of a .lo file's two objects a program gets is libtool's to say.
  if (libtool->builds_static && !link.is_library() &&
      std::ranges::any_of(link.inputs, [](const fs::path& input) { return input.extension() == ".lo"; })) {
    return std::nullopt;
  }
  return link;
}

} // namespace ompiup::build
