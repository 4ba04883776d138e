#include "cli/command_line.hpp"

#include "base/quote.hpp"

#include <sstream>

namespace ompiup::cli {
namespace {

struct Verb {
  std::string_view name;
  std::string_view group; // its heading in the help; with none it is hidden
  std::variant<Action (*)(CLI::App&), PlainAction (*)(CLI::App&)> define;
  std::string_view trailing; // what it takes after `--`, as its usage line says
};

constexpr auto k_verbs = std::to_array<Verb>({
    {"detect", "Look ahead", define_detect},
    {"init", "Look ahead", define_init},
    {"profile", "Look ahead", define_profile},
    {"available", "Look ahead", define_available},
    {"plan", "Look ahead", define_plan, "[-- CONFIGURE OPTIONS]"},
    {"install", "Install", define_install, "[-- CONFIGURE OPTIONS]"},
    {"sync", "Install", define_sync},
    {"rebuild", "Install", define_rebuild},
    {"fetch", "Install", define_fetch},
    {"export", "Install", define_export},
    {"import", "Install", define_import},
    {"list", "Use", define_list},
    {"show", "Use", define_show},
    {"use", "Use", define_use},
    {"run", "Use", define_run, "-- COMMAND..."},
    {"env", "Use", define_env},
    {"publish", "Look after", define_publish},
    {"rollback", "Look after", define_rollback},
    {"default", "Look after", define_default},
    {"remove", "Look after", define_remove},
    {"gc", "Look after", define_gc},
    {"purge", "Look after", define_purge},
    {"verify", "Find faults", define_verify},
    {"doctor", "Find faults", define_doctor},
    {"explain", "Find faults", define_explain},
    {"report", "Find faults", define_report, "[-- COMMAND...]"},
    {"bisect", "Find faults", define_bisect, "[-- CONFIGURE OPTIONS]"},
    {"compare", "Find faults", define_compare},
    {"help", "About ompiup", define_help},
    {"man", "About ompiup", define_man},
    {"completion", "About ompiup", define_completion},
    {"schema", "About ompiup", define_schema},
    {"complete", "", define_complete, "-- WORD..."},
    {"build-job", "", define_build_job},
    {"probe-node", "", define_probe_node},
});

// CLI11 runs "Excludes: --all" into an option's text, and cannot know what follows `--`.
class HelpFormatter : public CLI::Formatter {
public:
  std::string make_option_opts(const CLI::Option* option) const override {
    static const Pattern k_relations(" (Excludes|Needs):.*");
    return k_relations.replace(CLI::Formatter::make_option_opts(option), "");
  }

  std::string make_option_desc(const CLI::Option* option) const override {
    return option->get_description() + (option->get_required() && !option->get_positional() ? " (required)" : "");
  }

  std::string make_usage(const CLI::App* app, std::string name) const override {
    auto usage = CLI::Formatter::make_usage(app, std::move(name));
    if (const auto* verb = find_named(k_verbs, app->get_name()); verb != nullptr && !verb->trailing.empty()) {
      usage.insert(usage.find_last_not_of('\n') + 1, fmt::format(" {}", verb->trailing));
    }
    return usage;
  }

  std::string make_footer(const CLI::App* app) const override {
    const auto* common = "\n`ompiup --help` lists the options that every command takes, such as --json and --root.\n";
    return CLI::Formatter::make_footer(app) + (app->get_parent() == nullptr ? "" : common);
  }
};

void expand_tildes_of_paths(CLI::App& app) {
  for (auto* option : app.get_options()) {
    const auto kinds = value_kinds(*option);
    if (contains(kinds, "DIR") || contains(kinds, "FILE") || contains(kinds, "PREFIX")) {
      option->transform([](const std::string& path) { return os::Environment::current().expand_tilde(path); });
    }
  }
}

} // namespace

CommandLine::CommandLine(Console::Options& output) : m_output(output) {
  m_app.set_help_flag("-h,--help", "print this help");
  m_app.set_version_flag("-V,--version", "ompiup " OMPIUP_VERSION, "print the version");
  m_app.require_subcommand(0, 1);
  m_app.fallthrough();
  m_app.formatter(std::make_shared<HelpFormatter>());
  m_app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  m_app.get_formatter()->label("REQUIRED", "");
  m_app.get_formatter()->label("Positionals", "Arguments");
  for (const auto& verb : k_verbs) {
    auto& app = *m_app.add_subcommand(std::string(verb.name))->group(std::string(verb.group));
    std::visit([&](auto define) { m_actions[app.get_name()] = define(app); }, verb.define);
    expand_tildes_of_paths(app);
  }
  add_global_flags();
  m_app.footer("The options above go before or after any command, and each command has its own --help.\n"
               "Start with `ompiup plan latest`, then `ompiup install latest`.");
}

void CommandLine::add_global_flags() {
  m_app.add_option("--profile", m_flags.profile, "a profile file, or a shipped profile's name")
      ->type_name("FILE|PROFILE");
  m_app.add_option("--root", m_flags.root, "where installs go")->type_name("DIR");
  m_app.add_option("--cache", m_flags.cache, "where downloads, binaries and the logs of failed builds go")
      ->type_name("DIR");
  add_repeatable(m_app, "--mirror", m_flags.mirrors, "URL|DIR", "look here for sources first");
  m_app.add_flag("--offline", m_flags.offline, "use only the cache and directory mirrors");
  m_app.add_flag("--no-wait", m_no_wait, "exit with 6 rather than wait for another run");
  m_app.add_flag("--json", m_output.json, "print one JSON object");
  m_app.add_flag("-q,--quiet", m_output.quiet, "print only data, warnings and errors");
  m_app.add_flag("-v,--verbose", m_output.verbose, "print more detail, and the output of configure and make");
}

std::string CommandLine::verb() const {
  const auto chosen = m_app.get_subcommands();
  return chosen.empty() ? "" : chosen.front()->get_name();
}

void CommandLine::reject(const std::string& word) const {
  if (verb().empty() && !word.starts_with('-')) {
    reject_verb(m_app, word);
  }
  Strings known;
  for (const auto* app : {&m_app, verb().empty() ? &m_app : m_app.get_subcommand(verb())}) {
    for (const auto* option : app->get_options()) {
      append_unique(known, option->get_name());
    }
  }
  if (verb() == "install" && word == "--dry-run") {
    throw Error(ExitCode::usage, "usage", "`install` has no --dry-run",
                "`ompiup plan SPEC` takes the same flags, and says what `install` would do");
  }
  const auto* chosen = find_named(k_verbs, verb());
  if (chosen != nullptr && has_text(chosen->trailing, "CONFIGURE") && Pattern("^[A-Z]+=").found_in(word)) {
    throw Error(ExitCode::usage, "usage", fmt::format("unexpected argument `{}`", word),
                "put configure's variables after `--`");
  }
  const bool for_configure = verb() != "run" && Pattern("^--(with|without|enable|disable)-").found_in(word);
  const auto otherwise = verb() == "run" ? "put `--` before the command" : help_hint();
  throw Error(ExitCode::usage, "usage", fmt::format("unexpected argument `{}`", word),
              for_configure ? "write a feature as `--with NAME`, and put configure's own options after `--`"
                            : suggest(word.substr(0, word.find('=')), known, otherwise));
}

std::string CommandLine::help_hint() const { return fmt::format("see `{} --help`", trim("ompiup " + verb())); }

bool CommandLine::parse(const Strings& arguments) {
  const auto dashes = std::ranges::find(arguments, "--");
  Strings own(std::make_reverse_iterator(dashes), arguments.rend());
  m_trailing.assign(dashes == arguments.end() ? dashes : std::next(dashes), arguments.end());
  m_output.json = contains(own, "--json"); // also for an error found before that flag
  try {
    m_app.parse(own);
  } catch (const CLI::Success& request) {
    std::ostringstream answer;
    m_app.exit(request, answer);
    write_output(answer.str());
    return false;
  } catch (const CLI::ParseError& error) {
    if (const auto extras = m_app.remaining(true); !extras.empty()) {
      reject(extras.front());
    }
    throw Error(ExitCode::usage, "usage", error.what(), help_hint());
  }
  const auto* chosen = find_named(k_verbs, verb());
  if (chosen == nullptr) {
    throw Error(ExitCode::usage, "usage", "no command was given",
                "try `ompiup plan latest`; `ompiup --help` lists the commands");
  }
  for (const char* name : {"--profile", "--root"}) {
    if (const auto* option = m_app.get_option(name); !option->empty()) {
      m_output.place_flags.push_back(shell_command({name, option->as<std::string>()}));
    }
  }
  if (chosen->trailing.empty() && !m_trailing.empty()) {
    reject(m_trailing.front());
  }
  return true;
}

} // namespace ompiup::cli
