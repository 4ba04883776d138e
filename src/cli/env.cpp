#include "cli/verbs.hpp"
#include "install/in_use.hpp"
#include "modules/shell_script.hpp"
#include "modules/undo.hpp"

namespace ompiup::cli {

Action define_env(CLI::App& verb) {
  using modules::Shell;
  static const std::map<std::string, Shell> k_shells{{"bash", Shell::sh},   {"zsh", Shell::sh},  {"sh", Shell::sh},
                                                     {"fish", Shell::fish}, {"csh", Shell::csh}, {"tcsh", Shell::csh}};
  verb.description("Print the commands that put an install in use in a shell");
  verb.footer("Examples:\n  eval \"$(ompiup env 5.0.7)\"\n  ompiup env 5.0.7 --shell fish | source\n"
              "  eval \"$(ompiup env --unset)\"\n  ompiup env 5.0.7 --shell github >>\"$GITHUB_ENV\"");
  auto shell = std::make_shared<std::string>("bash");
  auto forms = keys_of(k_shells);
  forms.emplace_back("github");
  restrict_to(verb.add_option("--shell", *shell, "by default bash"), forms);
  const auto name = add_optional_name(verb);
  auto undoes = std::make_shared<bool>();
  verb.add_flag("--unset", *undoes, "print the commands that take the last `env` back")->excludes("NAME");
  return [shell, name, undoes](const Invocation& call) {
    modules::Usage usage;
    if (*undoes) {
      modules::start_by_undoing(usage, call.context.environment);
    } else {
      usage = install::usage_of(call.context, install::choose_generation(call.context, *name));
    }
    Json json{{"set_first", Json::array()}, {"prepend", Json::array()}, {"set", Json::array()}, {"unset", usage.unset}};
    for (const auto& [key, variables] :
         {std::pair{"prepend", &usage.paths}, {"set", &usage.variables}, {"set_first", &usage.inherited}}) {
      for (const auto& variable : *variables) {
        json[key].push_back({{"name", variable.name}, {"value", variable.value}});
      }
    }
    call.console.print_json(json);
    call.console.print(*shell == "github" ? modules::github_environment(usage, call.context.environment)
                                          : modules::shell_script(usage, k_shells.at(*shell)));
    return 0;
  };
}

} // namespace ompiup::cli
