#pragma once

#include "cli/console.hpp"
#include "install/context.hpp"
#include "profile/build_flags.hpp"
#include "store/record.hpp"

#include <CLI/CLI.hpp>

namespace ompiup::cli {

// What a verb has to work with.
struct Invocation {
  const install::Context& context;
  Console& console;
  const Strings& trailing; // the arguments after `--`
};

// Gives the exit code, or throws.
using Action = std::function<int(const Invocation&)>;

// Each declares its verb's arguments on `verb`, and gives what to do once they are parsed.
Action define_available(CLI::App& verb);
Action define_bisect(CLI::App& verb);
Action define_build_job(CLI::App& verb);
Action define_compare(CLI::App& verb);
Action define_default(CLI::App& verb);
Action define_detect(CLI::App& verb);
Action define_doctor(CLI::App& verb);
Action define_env(CLI::App& verb);
Action define_explain(CLI::App& verb);
Action define_export(CLI::App& verb);
Action define_fetch(CLI::App& verb);
Action define_gc(CLI::App& verb);
Action define_import(CLI::App& verb);
Action define_init(CLI::App& verb);
Action define_install(CLI::App& verb);
Action define_list(CLI::App& verb);
Action define_plan(CLI::App& verb);
Action define_probe_node(CLI::App& verb);
Action define_profile(CLI::App& verb);
Action define_publish(CLI::App& verb);
Action define_purge(CLI::App& verb);
Action define_rebuild(CLI::App& verb);
Action define_remove(CLI::App& verb);
Action define_report(CLI::App& verb);
Action define_rollback(CLI::App& verb);
Action define_run(CLI::App& verb);
Action define_show(CLI::App& verb);
Action define_sync(CLI::App& verb);
Action define_use(CLI::App& verb);
Action define_verify(CLI::App& verb);

// These are about ompiup itself, and work whatever the profile holds.
using PlainAction = std::function<void(const CLI::App& program, const Console& console, const Strings& trailing)>;

PlainAction define_complete(CLI::App& verb);
PlainAction define_completion(CLI::App& verb);
PlainAction define_help(CLI::App& verb);
PlainAction define_man(CLI::App& verb);
PlainAction define_schema(CLI::App& verb);

// Shared among verbs.
void add_build_flags(CLI::App& verb, profile::BuildFlags& flags);
// With configure's arguments from after `--`, and with every path absolute.
profile::BuildFlags completed_flags(const Invocation& call, profile::BuildFlags flags);
// An option that may be given many times, with one value each time.
CLI::Option* add_repeatable(CLI::App& verb, const std::string& name, Strings& values, const std::string& value_name,
                            const std::string& help);
// Has the option take only these words.
CLI::Option* restrict_to(CLI::Option* option, const Strings& choices);
// What an option's value may be, such as {"URL", "DIR"}. A word in lower case stands for itself.
Strings value_kinds(const CLI::Option& option);
// Those that the help lists.
std::vector<const CLI::App*> public_verbs(const CLI::App& program);
// Null if the help lists none of that name.
const CLI::App* find_verb(const CLI::App& program, const std::string& name);
// Throws, with the nearest, for a word that is no verb.
[[noreturn]] void reject_verb(const CLI::App& program, const std::string& word);
// Declares the one NAME of a verb.
std::shared_ptr<std::string> add_name(CLI::App& verb, const std::string& label, const std::string& help);
// The same for a verb that can go by the project's pin. The name is empty if none is given.
std::shared_ptr<std::string> add_optional_name(CLI::App& verb);

// The spec that names this release alone: a bare 1.8 would be read back as the series.
std::string release_spec(const Version& version);
Json generation_json(const store::Generation& generation);
void report_live(Console& console, const store::Generation& live, const std::string& text);

} // namespace ompiup::cli
