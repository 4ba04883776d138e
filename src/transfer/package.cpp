#include "transfer/package.hpp"

#include "base/error.hpp"
#include "base/quote.hpp"
#include "base/render.hpp"
#include "os/elf.hpp"
#include "os/files.hpp"
#include "os/host.hpp"
#include "os/process.hpp"
#include "os/tree.hpp"
#include "os/users.hpp"
#include "transfer/host_fit.hpp"
#include "tree/manifest.hpp"

namespace ompiup::transfer {
namespace {

// To both package managers, `~` sorts before the release itself.
std::string package_version(const Version& version) {
  return Pattern(R"([^A-Za-z0-9.~])")
      .replace(Pattern(R"(^([\d.]*\d)-?([a-z]))").replace(version.text(), "\\1~\\2"), ".");
}

os::Outcome run_tool(const Strings& arguments, const fs::path& directory, os::Environment environment) {
  environment.set("LC_ALL", "C");
  environment.unset("LD_LIBRARY_PATH"); // it would decide which libraries the package seems to need
  return os::capture({.arguments = arguments, .environment = environment, .directory = directory});
}

os::Outcome require_success(const std::string& tool, os::Outcome outcome) {
  constexpr std::size_t k_shown = 10;
  if (outcome.ok()) {
    return outcome;
  }
  throw Error({.code = ExitCode::cannot_build,
               .id = "cannot-package",
               .message = fmt::format("{} {}", tool, outcome.describe()),
               .hint = "make the package on the host that built the install, or export it --as tar",
               .details = last_few(lines(outcome.err), k_shown)});
}

std::string debian_architecture(const os::Environment& environment) {
  return trim(require_success("dpkg", run_tool({"dpkg", "--print-architecture"}, {}, environment)).out);
}

class Packager {
public:
  Packager(const Package& package, const recipe::Recipes& recipes, const recipe::Assets& assets,
           const os::Environment& environment)
      : m_package(package), m_recipes(recipes), m_assets(assets), m_environment(environment),
        m_work(package.contents.parent_path()), m_tree(package.in_contents(package.prefix)) {
    m_data.values = {{"name", package.name},
                     {"version", package_version(package.version)},
                     {"upstream_version", package.version.text()},
                     {"release", std::to_string(package.release)},
                     {"description", package.description},
                     {"prefix", package.prefix.string()}};
  }

  Findings write_deb(const fs::path& file) {
    constexpr std::uint64_t k_kibibyte = 1024;
    const auto control = m_package.contents / "DEBIAN";
    const auto size = os::tree_size(m_package.contents) / k_kibibyte;
    fs::create_directories(control);
    fs::permissions(control, fs::perms(0755));
    Findings findings;
    auto depends = debian_dependencies(findings);
    append(depends, needed_packages());
    const auto email = m_environment.get("DEBEMAIL");
    m_data.values.merge(TemplateValues{
        {"architecture", debian_architecture(m_environment)},
        {"maintainer", fmt::format("{} <{}>", os::user_name(),
                                   email.empty() ? os::user_name() + "@" + os::host_name() : first_line(email))},
        {"size", std::to_string(size)},
        {"depends", join(depends, ", ")}});
    os::write_file(control / "control", rendered("deb-control"));
    os::write_file(control / "preinst", rendered("deb-preinst"));
    fs::permissions(control / "preinst", fs::perms(0755));
    std::string settings;
    os::walk(m_package.contents, [&](const fs::path& relative, const struct stat& status) {
      if (S_ISREG(status.st_mode) && is_setting("/" / relative)) {
        settings += fmt::format("/{}\n", relative);
      }
    });
    os::write_file(control / "conffiles", settings);
    require_success("dpkg-deb",
                    run({"dpkg-deb", "--root-owner-group", "--build", m_package.contents.string(), file.string()}));
    return findings;
  }

  Findings write_rpm(const fs::path& file) {
    Strings not_required;
    for (const auto& linked : linked_files(m_tree)) {
      const auto linkage = os::read_linkage(m_tree / linked).value();
      append_unique(not_required, linkage.soname);
      std::ranges::for_each(optional_needs(linkage), [&](const auto& name) { append_unique(not_required, name); });
    }
    std::erase(not_required, "");
    m_data.values["not_required"] = Pattern("[.+]").replace(join(not_required, "|"), R"([\0])");
    for (const auto& needed : needed_packages()) {
      m_data.lists["requires"].push_back({{"name", needed}});
    }
    m_data.values["files"] = rpm_file_list();
    os::write_file(m_work / "package.spec", rendered("package.spec"));
    const auto define = [](const std::string& macro, const fs::path& value) {
      return fmt::format("--define={} {}", macro, replace_all(value.string(), "%", "%%"));
    };
    require_success("rpmbuild", run({"rpmbuild", "-bb", define("_topdir", m_work / "rpm"), define("_tmppath", m_work),
                                     define("contents", m_package.contents), define("_rpmdir", m_work),
                                     define("_rpmfilename", "package.rpm"), "package.spec"}));
    os::copy_entry(m_work / "package.rpm", file);
    return {};
  }

private:
  os::Outcome run(const Strings& arguments) const { return run_tool(arguments, m_work, m_environment); }

  std::string rendered(const std::string& name) const {
    return render(m_assets.get(fmt::format("templates/{}.mustache", name)).text, m_data);
  }

  bool is_setting(const fs::path& installed) const { return is_within(installed, m_package.prefix / tree::k_settings); }

  Strings needed_packages() const {
    auto by_kind = m_recipes.exports.needed_packages;
    return by_kind[std::string(name_of(m_package.kind))];
  }

  // A GPU's driver is not on every node, and is often no package at all.
  Strings optional_needs(const os::Linkage& linkage) const {
    auto needs = linkage.needed;
    std::erase_if(needs,
                  [&](const auto& name) { return !matches_any_glob(name, m_recipes.environment.optional_libraries); });
    return needs;
  }

  Strings debian_dependencies(Findings& findings) const {
    fs::create_directories(m_work / "debian");
    os::write_file(m_work / "debian/control",
                   fmt::format("Source: {0}\n\nPackage: {0}\nArchitecture: any\n", m_package.name));
    Strings arguments{"dpkg-shlibdeps", "-O", "--warnings=0", "-S" + m_package.contents.string()};
    for (const auto& linked : linked_files(m_tree)) {
      append_unique(arguments, "-l" + (m_package.prefix / linked).parent_path().string());
      if (optional_needs(os::read_linkage(m_tree / linked).value()).empty()) {
        arguments.push_back("-e" + (m_tree / linked).string());
      }
    }
    auto outcome = run(arguments);
    if (const auto library = Pattern(R"(no dependency information found for (\S+))").capture(outcome.err);
        !library.empty()) {
      findings.push_back(
          {.id = "unpackaged-library",
           .cause = fmt::format("no package offers `{}`, so this one cannot depend on all that it needs", library),
           .fix = "see that each node has the libraries that were not installed as packages"});
      arguments.insert(std::next(arguments.begin()), "--ignore-missing-info");
      outcome = run(arguments);
    }
    auto depends = split(Pattern("^shlibs:Depends=(.*)").capture(require_success("dpkg-shlibdeps", outcome).out), ",");
    std::ranges::transform(depends, depends.begin(), trim);
    return depends;
  }

  std::string rpm_file_list() const {
    std::string list;
    os::walk(m_package.contents, [&](const fs::path& relative, const struct stat& status) {
      const auto installed = "/" / relative;
      if (!is_within(installed, m_package.prefix) && !contains(m_package.module_files, installed)) {
        return; // a directory that others share
      }
      std::string kind;
      if (S_ISDIR(status.st_mode)) {
        kind = "%dir ";
      } else if (is_setting(installed)) {
        kind = "%config(noreplace) ";
      }
      list += fmt::format("{}\"{}\"\n", kind, installed);
    });
    return list;
  }

  const Package& m_package;
  const recipe::Recipes& m_recipes;
  const recipe::Assets& m_assets;
  const os::Environment& m_environment;
  fs::path m_work;
  fs::path m_tree;
  TemplateData m_data;
};

// Neither tool has a way to quote these that every release of it reads alike.
void require_plain_file_names(const fs::path& contents) {
  static const Pattern k_unquotable(R"([\x00-\x1f"%\\*?\[{])");
  os::walk(contents, [&](const fs::path& relative, const struct stat& /*status*/) {
    if (k_unquotable.found_in(relative.string())) {
      throw Error(ExitCode::cannot_build, "cannot-package",
                  fmt::format("a package cannot hold a file named {}", quote_sh("/" + relative.string())),
                  "rename it with letters and digits, or export the install --as tar");
    }
  });
}

} // namespace

std::string package_name(const std::string& install) {
  return "ompiup-openmpi-" + replace_all(to_lower(install), "_", "-");
}

std::string package_file_name(const Package& package, const os::Environment& environment) {
  const auto version = fmt::format("{}-{}", package_version(package.version), package.release);
  return package.kind == PackageKind::deb
             ? fmt::format("{}_{}_{}.deb", package.name, version, debian_architecture(environment))
             : fmt::format("{}-{}.{}.rpm", package.name, version, os::machine_name());
}

void require_packaging_tools(PackageKind kind, const os::Environment& environment) {
  const bool is_deb = kind == PackageKind::deb;
  const auto* tool = is_deb ? "dpkg-shlibdeps" : "rpmbuild";
  if (!environment.find_program(tool)) {
    throw Error(ExitCode::cannot_build, "missing-tool",
                fmt::format("making a .{} needs `{}`, which is not on PATH", name_of(kind), tool),
                is_deb ? "install dpkg-dev" : "install rpm-build (RHEL, SUSE) or rpm (Debian)");
  }
}

Findings write_package(const Package& package, const recipe::Recipes& recipes, const recipe::Assets& assets,
                       const os::Environment& environment, const fs::path& file) {
  require_plain_file_names(package.contents);
  Packager packager(package, recipes, assets, environment);
  return package.kind == PackageKind::deb ? packager.write_deb(file) : packager.write_rpm(file);
}

} // namespace ompiup::transfer
