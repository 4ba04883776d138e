#include "harness/toy_site.hpp"

#include "base/pattern.hpp"
#include "os/hash.hpp"

namespace ompiup::test {

ToySite::ToySite() { append_to(box / "etc/profile.yaml", "checks: {skip: all}\ncompiler: {fc: none}\n"); }

void ToySite::hide(const std::string& value) { box.environment().set("TOY_HIDDEN", value); }

std::string ToySite::hidden() const {
  return Pattern("^TOY_HIDDEN=(.*)").capture(os::read_file(prefix / "share/build-environment"));
}

Strings ToySite::install_arguments(const Strings& flags) const {
  Strings arguments{"--json", "install", checkout.string(), "--name", "x"};
  append(arguments, flags);
  return arguments;
}

std::string ToySite::install(const Strings& flags) const {
  return try_install(flags).succeeds().json()["installs"][0]["outcome"];
}

std::string ToySite::rebuild(const Strings& flags) const {
  Strings arguments{"rebuild", "x"};
  append(arguments, flags);
  return box.json(arguments)["installs"][0]["outcome"];
}

void ToySite::offer_ucx() const {
  const auto top = box / "mirror/ucx-1.15.0";
  put(top / "configure",
      fmt::format("echo \"with $CPPFLAGS\" >>{}\nsed \"s|PREFIX|${{1#*=}}|g\" rules >Makefile\n", box / "ucx-builds"));
  put(top / "rules", "all:\ninstall:\n\tmkdir -p $(DESTDIR)PREFIX/lib $(DESTDIR)PREFIX/bin\n"
                     "\tgcc -shared -x c /dev/null -o $(DESTDIR)PREFIX/lib/libucp.so\n"
                     "\tcp /bin/true $(DESTDIR)PREFIX/bin/info\n"
                     "\tinstall -D -m 644 /dev/null $(DESTDIR)PREFIX/etc/ucx.conf\n");
  box.shell("cd mirror && tar -czf ucx-1.15.0.tar.gz ucx-1.15.0").succeeds();
  put(box / "etc/recipes/libraries.yaml",
      fmt::format(
          "- {{name: ucx, url: 'http://none.test/ucx-1.15.0.tar.gz', check: bin/info, releases: {{1.15.0: {}}}}}\n",
          os::hash_file(box / "mirror/ucx-1.15.0.tar.gz")));
  const auto profile = box / "etc/profile.yaml";
  put(profile,
      replace_all(os::read_file(profile), "sources: {", fmt::format("sources: {{mirrors: {}, ", box / "mirror")));
}

} // namespace ompiup::test
