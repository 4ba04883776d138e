#pragma once

#include "base/version.hpp"
#include "harness/sandbox.hpp"
#include "os/files.hpp"
#include "os/hash.hpp"
#include "os/process.hpp"
#include "os/tree.hpp"

#include <stdexcept>

namespace ompiup::test {

// The C source of a component's structure, as the MCA 2.1 macros would fill it.
inline std::string component_source(const std::string& symbol, const std::string& project, const std::string& version,
                                    const std::string& own_version = "") {
  const auto numbers = [](const std::string& text) {
    const auto parts = Version::parse(text).value().numbers();
    return fmt::format("{{{}, {}, {}}}", parts[0], parts[1], parts[2]);
  };
  return fmt::format("struct {{ int a[3]; char b[16]; int c[3]; char d[32]; int e[3]; char f[64]; int g[3]; }} "
                     "{}_component = {{{{2, 1, 0}}, \"{}\", {}, \"any\", {{1, 0, 0}}, \"any\", {}}};\n",
                     symbol, project, numbers(version), numbers(own_version.empty() ? version : own_version));
}

// Installs a few tiny but real ELF files the way `make install` does: over whatever is there.
struct FakeInstall {
  fs::path prefix;
  std::string version;
  fs::path libdir = "lib";

  void compile(const fs::path& path, const std::string& source, const Strings& arguments = {}) const {
    const os::TemporaryDirectory scratch(fs::temp_directory_path(), "ompiup-fake-");
    os::write_file(scratch.path() / "fake.c", source);
    fs::create_directories((prefix / path).parent_path());
    fs::remove(prefix / path);
    os::Command command{.arguments = {"gcc", "-shared", "-fPIC", "-nostdlib", "-Wl,--no-as-needed", "-o",
                                      (prefix / path).string(), (scratch.path() / "fake.c").string(),
                                      "-L" + (prefix / libdir).string()},
                        .environment = os::Environment::current()};
    append(command.arguments, arguments);
    if (const auto outcome = os::capture(command); !outcome.ok()) {
      throw std::runtime_error("gcc " + outcome.describe() + "\n" + outcome.text());
    }
  }

  void write(const fs::path& path, const std::string& content) const {
    fs::create_directories((prefix / path).parent_path());
    os::write_file(prefix / path, content);
  }

  // `number` is all that follows ".so.", and its first part makes the soname.
  void library(const std::string& name, const std::string& number, const std::string& source,
               Strings needs = {}) const {
    const auto soname = fmt::format("{}.so.{}", name, split(number, ".").front());
    const auto file = fmt::format("{}.so.{}", name, number);
    needs.push_back("-Wl,-soname," + soname);
    compile(libdir / file, source, needs);
    write(libdir / (name + ".la"), fmt::format("\ndlname='{}'\n", soname));
    os::replace_link(prefix / libdir / (name + ".so"), file);
    // As ldconfig does, which libtool runs.
    if (os::link_target(prefix / libdir / soname).string() < file) {
      os::replace_link(prefix / libdir / soname, file);
    }
  }

  void plugin(const std::string& name, const std::string& more_source = "", const Strings& needs = {}) const {
    compile(libdir / "openmpi" / (name + ".so"), component_source(name, "opal", version) + more_source, needs);
  }

  void core(const std::string& pal_number, const std::string& mpi_number, const std::string& built_in) const {
    const auto numbers = Version::parse(version).value().numbers();
    write("include/mpi.h",
          fmt::format("#define OMPI_MAJOR_VERSION {}\n#define OMPI_MINOR_VERSION {}\n#define OMPI_RELEASE_VERSION {}\n",
                      numbers[0], numbers[1], numbers[2]));
    library("libopen-pal", pal_number,
            fmt::format("const char opal_version_string[] = \"{}\"; int opal_output;", version));
    library("libmpi", mpi_number,
            fmt::format("const char ompi_version_string[] = \"{}\";", version) +
                component_source(built_in, "ompi", version),
            {"-lopen-pal"});
  }

  const FakeInstall& like_4() const {
    core("40.30.2", "40.30.4", "mca_pml_v");
    library("libmca_common_sm", "40.30.0", "int mca_common_sm_init;");
    plugin("mca_btl_vader", "extern int opal_output; int* use = &opal_output;", {"-lopen-pal", "-lmca_common_sm"});
    write(libdir / "openmpi/mca_btl_vader.la", "\ndlname='mca_btl_vader.so'\n");
    plugin("mca_pml_ob1");
    plugin("mca_pmix_pmix3x", "static " + component_source("mca_pdl_pdlopen", "pmix", "3.2.3"));
    compile(libdir / "pmix/mca_gds_hash.so", component_source("mca_gds_hash", "pmix", "3.2.3"));
    compile("bin/orted", "", {"-lopen-pal"});
    return *this;
  }

  const FakeInstall& like_5() const {
    library("libhwloc", "15.5.3", "");
    compile(libdir / "hwloc/hwloc_xml_libxml.so", "");
    library("libpmix", "2.13.5", component_source("pmix_mca_gds_hash", "pmix", "5.0.5"), {"-lhwloc"});
    compile(libdir / "pmix/pmix_mca_pcompress_zlib.so", component_source("pmix_mca_pcompress_zlib", "pmix", "5.0.5"),
            {"-lpmix"});
    core("80.0.5", "40.40.7", "mca_pml_ob1");
    compile("bin/pmix_info", "", {"-lpmix"});
    return *this;
  }
};

} // namespace ompiup::test
