#include "cli/verbs.hpp"
#include "os/files.hpp"
#include "support/first_profile.hpp"

namespace ompiup::cli {

Action define_init(CLI::App& verb) {
  struct Arguments {
    std::string file = "ompiup.yaml";
    std::string sysroot;
  };
  auto arguments = std::make_shared<Arguments>();
  verb.description("Write a first, commented profile from what this site has");
  verb.footer("Example:\n  ompiup init site.yaml");
  verb.add_option("FILE", arguments->file, "by default ompiup.yaml; `-` prints it")->type_name("");
  verb.add_option("--sysroot", arguments->sysroot, "look at this image of the compute nodes instead")->type_name("DIR");
  return [arguments](const Invocation& call) {
    const auto file = normal_path(arguments->file);
    if (arguments->file != "-" && os::is_present(file)) {
      throw Error(ExitCode::usage, "file-exists", fmt::format("`{}` exists already", file),
                  "name another file, or `-` to print the profile");
    }
    const auto text = support::first_profile(call.context, arguments->sysroot);
    if (arguments->file == "-") {
      call.console.print(text);
      call.console.print_json({{"profile", text}});
      return 0;
    }
    fs::create_directories(file.parent_path());
    os::replace_file(file, text);
    call.console.print_json({{"file", file}, {"profile", text}});
    call.console.say(fmt::format("Wrote {}\n  read it, then see what it gives with `ompiup plan latest --profile {}`",
                                 file, arguments->file));
    return 0;
  };
}

} // namespace ompiup::cli
