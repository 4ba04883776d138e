#include "harness/fake_site.hpp"

#include "base/quote.hpp"
#include "site/detect.hpp"

namespace ompiup::test {

const recipe::Recipes& shipped_recipes() {
  static const auto k_recipes = recipe::Recipes::load(recipe::Assets());
  return k_recipes;
}

FakeSite::FakeSite() {
  // conda-forge's compilers would otherwise be kept from every library in the image's /usr.
  if (tools_directory() != "/usr/bin") {
    variable("C_INCLUDE_PATH", "/usr/include");
  }

  put(m_sandbox / "etc/profile.yaml", "sources: {upstream: false, distro: false}\n");
  memlock("unlimited");
}

FakeSite& FakeSite::file(const fs::path& path, const std::string& text) {
  put(image() / path, text);
  return *this;
}

FakeSite& FakeSite::program(const fs::path& path, const std::string& script) {
  return file(path, "#!/bin/sh\n" + script + "\n");
}

FakeSite& FakeSite::prints(const fs::path& path, const std::string& output) {
  return program(path, "printf '%s\\n' " + quote_sh(output));
}

FakeSite& FakeSite::variable(const std::string& name, const std::string& value) {
  m_sandbox.environment().set(name, value);
  return *this;
}

FakeSite& FakeSite::profile(const std::string& text) {
  m_sandbox.profile(text);
  return *this;
}

FakeSite& FakeSite::port(const std::string& device, const std::string& driver, const std::string& state,
                         const std::string& link_layer, int number) {
  const fs::path real = "/sys/devices/pci0000:3a/infiniband/" + device;
  file(real / fmt::format("ports/{}/state", number), state + "\n")
      .file(real / fmt::format("ports/{}/link_layer", number), link_layer + "\n");
  fs::create_directories(image() / real / "device");
  fs::create_directories(image() / "sys/class/infiniband");
  os::replace_link(image() / real / "device/driver", "../../../../bus/pci/drivers/" + driver);
  os::replace_link(image() / "sys/class/infiniband" / device, real); // absolute, so it must be resolved in the image
  return *this;
}

FakeSite& FakeSite::interfaces(const Strings& names) {
  for (const auto& name : names) {
    file("/sys/class/net/" + name + "/operstate", "up\n");
  }
  return *this;
}

FakeSite& FakeSite::memlock(const std::string& bytes) {
  return file("/proc/self/limits", fmt::format("Max locked memory         {0}   {0}   bytes\n", bytes));
}

FakeSite& FakeSite::dev(const std::string& feature, const std::string& version, const fs::path& prefix,
                        const fs::path& libdir) {
  const auto search = shipped_recipes().feature(feature).find.value_or(recipe::LibrarySearch{});
  file(prefix / "include" / search.headers.at(0), join(search.markers, "\n"));
  const auto numbers = split(version, ".");
  std::string macros;
  for (std::size_t i = 0; i < std::min(numbers.size(), search.version_macros.size()); ++i) {
    macros += fmt::format("#define {} {}L\n", search.version_macros[i], numbers[i]);
  }
  if (!macros.empty()) {
    file(prefix / "include" / search.version_header, macros);
  }
  return search.libraries.empty() ? *this : file(prefix / libdir / fmt::format("lib{}.so", search.libraries.front()));
}

FakeSite& FakeSite::slurm(const std::string& version, const std::string& listing, const std::string& default_pmi,
                          const fs::path& bin) {
  return prints(bin / "sinfo", version)
      .program(bin / "srun", listing)
      .prints(bin / "scontrol", "MpiDefault              = " + default_pmi);
}

FakeSite& FakeSite::compiler(const std::string& banner) {
  put(m_sandbox / "cc", fmt::format("#!/bin/sh\nprintf '%s\\n' {}\n", quote_sh(banner)));
  return variable("CC", (m_sandbox / "cc").string());
}

Json FakeSite::detect() const { return m_sandbox.json({"detect", "--sysroot", image().string()}); }

site::Site FakeSite::probe() const {
  return site::detect(shipped_recipes(), {}, m_sandbox.command({}).environment, image());
}

FakeSite::Plan FakeSite::plan(const std::string& spec, const Strings& flags) const {
  Strings arguments{"plan", spec, "--sysroot", image().string()};
  append(arguments, flags);
  return {m_sandbox.json(arguments)};
}

const FakeSite::Plan& FakeSite::Plan::has(const Strings& arguments) const {
  CHECK_THAT(column(json["configure"], "arg"), HasAll(arguments));
  return *this;
}

const FakeSite::Plan& FakeSite::Plan::never_mentions(const Strings& words) const {
  for (const auto& word : words) {
    CHECK_THAT(join(column(json["configure"], "arg"), " ") + " ", !Contains(word));
  }
  return *this;
}

const FakeSite::Plan& FakeSite::Plan::sets(const std::map<std::string, std::string>& parameters) const {
  auto actual = Json::object();
  for (const auto& parameter : json["mca"]) {
    const std::string file = parameter["file"];
    actual[(file.starts_with("openmpi") ? "" : file.substr(0, 4) + ":") + parameter["name"].get<std::string>()] =
        parameter["value"];
  }
  CHECK(actual.dump() == Json(parameters).dump());
  return *this;
}

const FakeSite::Plan& FakeSite::Plan::finds(const std::string& id, const std::string& severity,
                                            const std::string& words) const {
  INFO("seeking " << severity << " " << id << " with `" << words << "` in " << json["findings"].dump(2));
  CHECK(std::any_of(json["findings"].begin(), json["findings"].end(), [&](const Json& finding) {
    return finding["id"] == id && finding["severity"] == severity && has_text(finding.dump(), words);
  }));
  return *this;
}

const FakeSite::Plan& FakeSite::Plan::can_build() const {
  INFO(json["findings"].dump(2));
  CHECK_FALSE(contains(column(json["findings"], "severity"), "error"));
  return *this;
}

} // namespace ompiup::test
