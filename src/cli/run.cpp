#include "cli/verbs.hpp"
#include "install/in_use.hpp"
#include "modules/usage.hpp"
#include "os/process.hpp"

namespace ompiup::cli {

Action define_run(CLI::App& verb) {
  verb.description("Run a command with an install in use");
  verb.footer("Examples:\n  ompiup run 5.0.7 -- mpirun -np 4 ./app\n  ompiup run -- make test");
  return [name = add_optional_name(verb)](const Invocation& call) {
    if (call.trailing.empty()) {
      throw Error(ExitCode::usage, "usage", "no command to run was given",
                  "put `--` before the command, as in `ompiup run -- mpicc --version`");
    }
    const auto generation = install::choose_generation(call.context, *name);
    auto environment = call.context.environment;
    install::usage_of(call.context, generation).apply_to(environment);
    const int error = os::replace_process(call.trailing, environment);
    call.console.error(
        {.message = fmt::format("cannot run `{}`: {}", call.trailing.front(), std::generic_category().message(error)),
         .hint = "check the command's name and mode"});
    return error == ENOENT ? 127 : 126;
  };
}

} // namespace ompiup::cli
