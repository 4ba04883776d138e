#pragma once

#include "harness/sandbox.hpp"
#include "site/site.hpp"

namespace ompiup::test {

const recipe::Recipes& shipped_recipes();

// An image of a machine, for --sysroot. Its files and command outputs are constructed from documented formats.
class FakeSite {
public:
  FakeSite();

  Sandbox& sandbox() { return m_sandbox; }
  fs::path image() const { return m_sandbox / "image"; }

  FakeSite& file(const fs::path& path, const std::string& text = "");
  // `script` is the body of a shell script.
  FakeSite& program(const fs::path& path, const std::string& script);
  FakeSite& prints(const fs::path& path, const std::string& output);
  FakeSite& variable(const std::string& name, const std::string& value);
  FakeSite& profile(const std::string& text);

  FakeSite& port(const std::string& device, const std::string& driver, const std::string& state,
                 const std::string& link_layer, int number = 1);
  FakeSite& interfaces(const Strings& names);
  FakeSite& memlock(const std::string& bytes);
  // A feature's header and unversioned library, below `prefix`.
  FakeSite& dev(const std::string& feature, const std::string& version = "", const fs::path& prefix = "/usr",
                const fs::path& libdir = "lib64");
  // `listing` is the script of `srun --mpi=list`.
  FakeSite& slurm(const std::string& version, const std::string& listing, const std::string& default_pmi = "none",
                  const fs::path& bin = "/usr/bin");
  // A compiler of the host's that answers --version like this, and is used from now on.
  FakeSite& compiler(const std::string& banner);

  // The ten sample sites, by name.
  FakeSite& like(const std::string& name);
  static Strings sample_names();

  Json detect() const;
  site::Site probe() const;

  struct Plan {
    Json json;

    // Each fails the test unless it holds.
    const Plan& has(const Strings& arguments) const;
    const Plan& never_mentions(const Strings& words) const;
    const Plan& sets(const std::map<std::string, std::string>& parameters) const; // and no others
    const Plan& finds(const std::string& id, const std::string& severity, const std::string& words = "") const;
    const Plan& can_build() const;
    bool has_finding(const std::string& id) const { return contains(column(json["findings"], "id"), id); }
  };
  Plan plan(const std::string& spec, const Strings& flags = {}) const;

private:
  Sandbox m_sandbox;
};

} // namespace ompiup::test
