#include "cli/app.hpp"

#include "cli/verbs.hpp"
#include "os/process_table.hpp"
#include "os/signals.hpp"

#include <clocale>

namespace ompiup::cli {
namespace {

struct Verb {
  std::string_view name;
  Action (*define)(CLI::App&);
  bool takes_trailing = false;
};

constexpr auto k_verbs = std::to_array<Verb>({
    {"detect", define_detect},
    {"init", define_init},
    {"profile", define_profile},
    {"available", define_available},
    {"plan", define_plan, true},
    {"install", define_install, true},
    {"sync", define_sync},
    {"rebuild", define_rebuild},
    {"fetch", define_fetch},
    {"list", define_list},
    {"show", define_show},
    {"run", define_run, true},
    {"env", define_env},
    {"verify", define_verify},
    {"doctor", define_doctor},
    {"explain", define_explain},
    {"report", define_report, true},
    {"bisect", define_bisect, true},
    {"purge", define_purge},
    {"compare", define_compare},
    {"publish", define_publish},
    {"rollback", define_rollback},
    {"default", define_default},
    {"remove", define_remove},
    {"gc", define_gc},
    {"build-job", define_build_job},
    {"probe-node", define_probe_node},
});

constexpr int k_run_failed = 125; // `run` passes its command's exit code on, so its own must stand apart
constexpr int k_signal_base = 128;

class Application {
public:
  explicit Application(const Strings& arguments) {
    const auto dashes = std::ranges::find(arguments, "--");
    m_arguments.assign(arguments.begin(), dashes);
    m_trailing.assign(dashes == arguments.end() ? dashes : std::next(dashes), arguments.end());
    m_app.set_version_flag("--version", "ompiup " OMPIUP_VERSION);
    m_app.footer("Start with `ompiup plan latest`, then `ompiup install latest`. Each command has its own --help.");
    m_app.require_subcommand(0, 1);
    m_app.fallthrough();
    add_global_flags();
    for (const auto& verb : k_verbs) {
      m_actions[std::string(verb.name)] = verb.define(*m_app.add_subcommand(std::string(verb.name)));
    }
  }

  int run() {
    try {
      parse();
      return dispatch();
    } catch (const CLI::Success& request) {
      return m_app.exit(request);
    } catch (const Interrupted& interrupt) {
      os::stop_descendants();
      report({.id = "interrupted",
              .message = fmt::format("stopped by signal {}", interrupt.signal),
              .hint = "every published install is whole; run the command again to finish"});
      return k_signal_base + interrupt.signal;
    } catch (const std::exception& exception) {
      const auto diagnostic = diagnose_exception(exception);
      report(diagnostic);
      return chosen_verb() == "run" ? k_run_failed : static_cast<int>(diagnostic.code);
    }
  }

private:
  void add_global_flags() {
    auto& output = m_console.options();
    m_app.add_option("--profile", m_flags.profile, "a profile file, or a shipped profile's name")
        ->type_name("FILE|NAME");
    m_app.add_option("--root", m_flags.root, "where installs go")->type_name("DIR");
    m_app.add_option("--cache", m_flags.cache, "where downloads, binaries and the logs of failed builds go")
        ->type_name("DIR");
    add_repeatable(m_app, "--mirror", m_flags.mirrors, "URL|DIR", "look here for sources first");
    m_app.add_flag("--offline", m_flags.offline, "use only the cache and directory mirrors");
    m_app.add_flag("--no-wait", m_no_wait, "exit with 6 rather than wait for another run");
    m_app.add_flag("--json", output.json, "print one JSON object");
    m_app.add_flag("-q,--quiet", output.quiet, "print only data, warnings and errors");
    m_app.add_flag("-v,--verbose", output.verbose, "also print the output of configure and make");
  }

  std::string chosen_verb() const {
    const auto chosen = m_app.get_subcommands();
    return chosen.empty() ? "" : chosen.front()->get_name();
  }

  Error unexpected(const std::string& word) const {
    const auto verb = chosen_verb();
    if (verb.empty() && !word.starts_with('-')) {
      return {ExitCode::usage, "usage", fmt::format("unknown command `{}`", word),
              suggest(word, names_of(k_verbs), "`ompiup --help` lists the commands")};
    }
    Strings known;
    for (const auto* app : {&m_app, verb.empty() ? &m_app : m_app.get_subcommand(verb)}) {
      std::ranges::transform(app->get_options(), std::back_inserter(known),
                             [](const CLI::Option* option) { return option->get_name(); });
    }
    const bool for_configure = verb != "run" && Pattern("^--(with|without|enable|disable)-").found_in(word);
    const auto otherwise = verb == "run" ? "put `--` before the command" : help_hint();
    return {ExitCode::usage, "usage", fmt::format("unexpected argument `{}`", word),
            for_configure ? "write a feature as `--with NAME`, and put configure's own options after `--`"
                          : suggest(word.substr(0, word.find('=')), known, otherwise)};
  }

  std::string help_hint() const { return fmt::format("see `{} --help`", trim("ompiup " + chosen_verb())); }

  void parse() {
    m_console.options().json = contains(m_arguments, "--json"); // also for an error found before that flag
    try {
      m_app.parse(Strings(m_arguments.rbegin(), m_arguments.rend()));
    } catch (const CLI::Success&) {
      throw;
    } catch (const CLI::ParseError& error) {
      const auto extras = m_app.remaining(true);
      throw extras.empty() ? Error(ExitCode::usage, "usage", error.what(), help_hint()) : unexpected(extras.front());
    }
    const auto* verb = find_named(k_verbs, chosen_verb());
    if (verb == nullptr) {
      throw Error(ExitCode::usage, "usage", "no command was given",
                  "try `ompiup plan latest`; `ompiup --help` lists the commands");
    }
    if (!verb->takes_trailing && !m_trailing.empty()) {
      throw unexpected(m_trailing.front());
    }
  }

  int dispatch() {
    // Those two change nothing, and may be waiting for input.
    if (chosen_verb() != "run" && chosen_verb() != "explain") {
      os::defer_interrupts();
    }
    const deploy::Context context(m_flags, !m_no_wait, m_console);
    return m_actions.at(chosen_verb())({.context = context, .console = m_console, .trailing = m_trailing});
  }

  void report(const Diagnostic& diagnostic) {
    m_console.error(diagnostic);
    m_console.print_json({{"error", error_json(diagnostic)}});
  }

  Strings m_arguments;
  Strings m_trailing;
  CLI::App m_app{"Builds, checks and publishes Open MPI for this site.", "ompiup"};
  config::GlobalFlags m_flags;
  bool m_no_wait = false;
  Console m_console;
  std::map<std::string, Action> m_actions;
};

} // namespace

int run(const std::vector<std::string>& arguments) {
  std::setlocale(LC_CTYPE, "C.UTF-8"); // libarchive converts file names by it
  return Application(arguments).run();
}

} // namespace ompiup::cli
