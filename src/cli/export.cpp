#include "manage/export.hpp"

#include "base/pattern.hpp"
#include "cli/verbs.hpp"
#include "install/in_use.hpp"
#include "os/files.hpp"
#include "transfer/external_entry.hpp"

namespace ompiup::cli {
namespace {

struct ExportArguments {
  std::string name;
  std::string form = "tar";
  std::string output;
  std::string prefix;
  std::string module_directory;

  bool is_package() const { return form == "deb" || form == "rpm"; }
};

// A name that ends in `/` is a directory, even if it is not there yet.
fs::path output_of(const ExportArguments& arguments) {
  auto output = normal_path(arguments.output.empty() ? "." : arguments.output);
  if (arguments.output.ends_with('/')) {
    fs::create_directories(output);
  }
  return output;
}

// This also keeps a forgotten --as from replacing a file of another kind.
void require_fitting_name(const fs::path& file, const std::string& form) {
  static const Pattern k_ending(R"(\.(deb|rpm|tgz|tar)(?:\.(?:zst|gz|bz2|xz))?\z)");
  const auto named = replace_all(k_ending.capture(file.string()), "tgz", "tar");
  if (named != form) {
    const auto ending = form == "tar" ? ".tar.zst, .tar.gz, .tar.bz2, .tar.xz or .tar" : "." + form;
    throw Error(ExitCode::usage, "usage", fmt::format("`{}` is no name for an export as {}", file.filename(), form),
                fmt::format("end it in {}, or choose {} with --as", ending, named.empty() ? "another form" : named));
  }
}

manage::ExportedFile export_tree(const Invocation& call, const ExportArguments& arguments,
                                 const store::Generation& generation) {
  if (arguments.output == "-") {
    throw Error(ExitCode::usage, "usage", "an archive or package cannot go to standard output", "name a file with -o");
  }
  const auto output = output_of(arguments);
  if (!os::is_dir(output)) {
    require_fitting_name(output, arguments.form);
  }
  if (!arguments.is_package()) {
    return manage::export_archive(call.context, generation, output);
  }
  return manage::export_package(
      call.context, generation,
      {.kind = arguments.form == "deb" ? transfer::PackageKind::deb : transfer::PackageKind::rpm,
       .prefix = arguments.prefix,
       .module_directory = arguments.module_directory},
      output);
}

void export_entry(const Invocation& call, const ExportArguments& arguments, const store::Generation& generation,
                  Json& json) {
  if (!generation.live) {
    throw Error(ExitCode::usage, "not-published",
                fmt::format("{} is not live, so it has no lasting place", generation.label()),
                fmt::format("run `ompiup publish {}` first", generation.label()));
  }
  const auto& context = call.context;
  const auto& plan = generation.record.plan;
  const auto entry = arguments.form == "spack" ? transfer::spack_entry(plan, context.recipes.exports, context.assets)
                                               : transfer::easybuild_entry(plan, context.assets);
  json["text"] = entry.text;
  if (arguments.output.empty() || arguments.output == "-") {
    call.console.print(trim(entry.text));
    return;
  }
  const auto output = output_of(arguments);
  const auto file = os::is_dir(output) ? output / entry.file_name : output;
  // It may well be the site's own packages.yaml, with much else in it.
  if (const auto old = os::try_read(file).value_or(""); !old.empty() && old != entry.text) {
    throw Error(ExitCode::usage, "usage", fmt::format("`{}` exists, and holds something else", file),
                "delete it, or write to another file and merge the two");
  }
  os::write_file(file, entry.text);
  json["file"] = file;
  call.console.say(fmt::format("Wrote {}", file));
}

int export_install(const Invocation& call, const ExportArguments& arguments) {
  if (!arguments.is_package() && !(arguments.prefix + arguments.module_directory).empty()) {
    throw Error(ExitCode::usage, "usage", "--prefix and --module-dir are for --as deb and --as rpm",
                "leave them out; an archive gets its place from `ompiup import FILE --prefix DIR`");
  }
  const auto generation = install::find_wanted(call.context, arguments.name);
  Json json{{"name", generation.record.plan.name}, {"generation", generation.number()}, {"as", arguments.form}};
  if (arguments.form == "spack" || arguments.form == "easybuild") {
    export_entry(call, arguments, generation, json);
  } else {
    const auto file = export_tree(call, arguments, generation);
    json.update({{"file", file.path}, {"sha256", file.sha256}});
    call.console.say(fmt::format("Exported {} to {} ({})\n  sha256 {}", generation.label(), file.path,
                                 format_bytes(fs::file_size(file.path)), file.sha256));
  }
  call.console.print_json(json);
  return 0;
}

} // namespace

Action define_export(CLI::App& verb) {
  auto arguments = std::make_shared<ExportArguments>();
  verb.description("Write an install as an archive for `import`, a system package, or an entry for Spack or EasyBuild");
  verb.footer("Examples:\n  ompiup export 5.0.7 --as tar -o mpi.tar.zst\n"
              "  ompiup export 5.0.7 --as deb --prefix /opt/openmpi/5.0.7\n  ompiup export 5.0.7 --as spack");
  verb.add_option("NAME", arguments->name, "an install, NAME@N or a series")->required()->type_name("");
  restrict_to(verb.add_option("--as", arguments->form, "by default tar"), {"tar", "deb", "rpm", "spack", "easybuild"});
  verb.add_option("-o,--output", arguments->output, "by default a file in this directory; an entry is printed")
      ->type_name("FILE|DIR");
  verb.add_option("--prefix", arguments->prefix, "where the package installs it; by default where it is now")
      ->type_name("DIR");
  verb.add_option("--module-dir", arguments->module_directory, "where the package puts its module files")
      ->type_name("DIR");
  return [arguments](const Invocation& call) { return export_install(call, *arguments); };
}

} // namespace ompiup::cli
