#include "install/import.hpp"

#include "cli/results.hpp"
#include "sync/install_all.hpp"

namespace ompiup::cli {

Action define_import(CLI::App& verb) {
  struct Arguments {
    std::string file;
    profile::BuildFlags flags;
    install::InstallOptions options;
  };
  auto arguments = std::make_shared<Arguments>();
  auto& flags = arguments->flags;
  verb.description("Relocate, check and publish an exported install; it needs no compiler");
  verb.footer("Examples:\n  ompiup import mpi.tar.zst\n  ompiup import mpi.tar.zst --name test --prefix /apps/mpi");
  verb.add_option("FILE", arguments->file, "what `export --as tar` wrote")->required()->type_name("");
  verb.add_option("--name", flags.name, "the install's name; by default the one that it had")->type_name("NAME");
  verb.add_option("--prefix", flags.prefix, "install here instead of in the root")->type_name("DIR");
  verb.add_option("--sha256", flags.sha256, "the archive's checksum")->type_name("HEX");
  add_repeatable(verb, "--skip-check", flags.skip_checks, "CHECK|all|host", "overrule a check")->delimiter(',');
  verb.add_flag("--force", arguments->options.force, "make a new generation even if this very archive is installed");
  add_publish_flags(verb, arguments->options);
  return [arguments](const Invocation& call) {
    const auto result = install::import_archive(call.context, normal_path(arguments->file),
                                                completed_flags(call, arguments->flags), arguments->options);
    report_result(call.console, result);
    if (result.live) {
      sync::apply_profile_default(call.context);
    }
    Results results;
    results.add(result_json(result), result.failure);
    return results.finish(call.console);
  };
}

} // namespace ompiup::cli
