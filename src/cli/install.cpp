#include "cli/results.hpp"
#include "store/slot.hpp"

namespace ompiup::cli {

namespace {

profile::Spec spec_to_install(const install::Context& context, const std::string& text) {
  try {
    return profile::Spec::parse(text);
  } catch (const Error& error) {
    auto problem = error.diagnostic();
    if (contains(store::installed_names(context.profile.root), text)) {
      problem.hint = fmt::format("it is the name of an install; `ompiup rebuild {}` installs that again", text);
    }
    throw Error(problem);
  }
}

} // namespace

Action define_install(CLI::App& verb) {
  struct Arguments {
    Strings specs;
    profile::BuildFlags flags;
    install::InstallOptions options;
  };
  auto arguments = std::make_shared<Arguments>();
  verb.description("Fetch, build, check and publish Open MPI");
  verb.footer("Examples:\n  ompiup install 5.0.7\n  ompiup install nightly:v5.0.x --debug\n  ompiup install 4.1.8 "
              "--with ucx=/opt/ucx -- --enable-mpi-cxx");
  verb.add_option("SPEC", arguments->specs, "5.0.7, 5.0, latest, nightly:BRANCH, git:REF, an archive or a directory")
      ->required()
      ->type_name("");
  add_build_flags(verb, arguments->flags);
  verb.add_flag("--force", arguments->options.force, "build a new generation even if this very plan is installed");
  add_install_flags(verb, arguments->options);
  return [arguments](const Invocation& call) {
    const auto flags = completed_flags(call, arguments->flags);
    if (arguments->specs.size() > 1 && !(flags.name + flags.prefix + flags.sha256).empty()) {
      throw Error(ExitCode::usage, "usage", "--name, --prefix and --sha256 fit only one install",
                  "run one command for each");
    }
    std::vector<install::Request> requests;
    for (const auto& spec : arguments->specs) {
      requests.push_back({.spec = spec_to_install(call.context, spec), .flags = flags});
    }
    Results results;
    install_and_report(call, requests, arguments->options, results);
    return results.finish(call.console);
  };
}

} // namespace ompiup::cli
