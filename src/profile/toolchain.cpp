#include "profile/toolchain.hpp"

#include "base/error.hpp"
#include "yaml/typed_path.hpp"

namespace ompiup::profile {
namespace {

void read_compiler(const yaml::Node& node, CompilerSettings& compiler) {
  const auto program = [](std::string& target) {
    return [&target](const yaml::Node& value) {
      const auto text = value.text();
      const auto command = text.substr(0, text.find(' '));
      yaml::located(value, [&] {
        if (has_text(command, "/")) {
          target = yaml::typed_path(command, value.directory()).string() + text.substr(command.size());
        } else if (value.as_boolean() == false) {
          target = "none";
        } else {
          target = text;
        }
      });
    };
  };
  const auto flags = [](std::string& target) {
    return [&target](const yaml::Node& value) { target = yaml::with_home_expanded(value.joined(" ")); };
  };
  node.read({{"cc", program(compiler.cc)},
             {"cxx", program(compiler.cxx)},
             {"fc", program(compiler.fc)},
             {"cflags", flags(compiler.cflags)},
             {"cxxflags", flags(compiler.cxxflags)},
             {"fcflags", flags(compiler.fcflags)},
             {"ldflags", flags(compiler.ldflags)}});
}

} // namespace

std::vector<yaml::Field> toolchain_fields(Profile& profile) {
  const auto read_names = [&](const yaml::Node& node) {
    profile.load_modules.clear();
    for (const auto& item : node.items()) {
      const auto names = words(item.text());
      yaml::located(item, [&] { std::ranges::for_each(names, validate_module_name); });
      append(profile.load_modules, names);
    }
  };
  return {{"load_modules", read_names},
          {"compiler", [&](const yaml::Node& node) { read_compiler(node, profile.compiler); }}};
}

void read_toolchains(const yaml::Node& node, Profile& profile) {
  for (const auto& [name, value] : node.entries()) {
    static const Pattern k_name(R"(\w[\w.+-]*)");
    if (!k_name.matches(name)) {
      value.fail(fmt::format("`{}` cannot be the name of a toolchain", name),
                 "it becomes part of an install's name, so use letters, digits, `.`, `_`, `+` and `-`");
    }
    Profile trial;
    value.read(toolchain_fields(trial));
    profile.toolchains[name].push_back(value);
  }
}

void apply_toolchain(Profile& profile, std::string name) {
  if (!name.empty() && !profile.toolchains.contains(name)) {
    const auto known = keys_of(profile.toolchains);
    throw Error(ExitCode::usage, "unknown-toolchain", fmt::format("the profile has no toolchain `{}`", name),
                suggest(name, known, known.empty() ? "define it under `toolchains`" : "it has " + join(known, ", ")));
  }
  const auto definitions = name.empty() ? std::vector<yaml::Node>{} : profile.toolchains.at(name);
  const auto lay_over = [&](Profile& target) {
    for (const auto& definition : definitions) {
      definition.read(toolchain_fields(target));
    }
  };
  Profile own;
  lay_over(own);
  // A compiler's bare name is found on the PATH that the toolchain's modules set. A full path from outside the
  // toolchain would silently overrule those modules, so it is dropped.
  for (auto* program : {&profile.compiler.cc, &profile.compiler.cxx, &profile.compiler.fc}) {
    if (program->starts_with('/') && !(own.load_modules.empty() && own.compiler.cc.empty())) {
      program->clear();
    }
  }
  lay_over(profile);
  profile.toolchain = std::move(name);
}

void validate_module_name(const std::string& name) {
  static const Pattern k_name(R"([\w.][\w.+@/=~-]*)");
  if (!k_name.matches(name)) {
    throw Error(ExitCode::usage, "bad-module", fmt::format("`{}` cannot be the name of a module", name),
                "write it as `module load` takes it, such as gcc/13.2");
  }
}

} // namespace ompiup::profile
