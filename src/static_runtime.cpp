// Linked only into the static program, which must load nothing of its host's: name-service modules and OpenSSL
// providers belong to another C library, and would crash it.
#include "os/users.hpp"

#include <netdb.h>
#include <nss.h>
#include <openssl/crypto.h>

namespace {

[[gnu::constructor]] void keep_host_modules_out() {
  __nss_configure_lookup("passwd", "files");
  __nss_configure_lookup("hosts", "files dns");
  OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, nullptr);
}

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap asks for these names
extern "C" int __real_getaddrinfo(const char* name, const char* service, const addrinfo* hints, addrinfo** result);

// The host's own answer comes first, so that its nsswitch.conf holds.
extern "C" int __wrap_getaddrinfo(const char* name, const char* service, const addrinfo* hints, addrinfo** result) {
  *result = nullptr;
  addrinfo** end = result;
  try {
    for (const auto& line : name == nullptr ? ompiup::Strings{} : ompiup::os::ask_name_service("ahosts", name)) {
      const auto fields = ompiup::words(line);
      if (fields.size() > 1 && fields[1] == "STREAM" &&
          __real_getaddrinfo(fields[0].c_str(), service, hints, end) == 0) {
        // glibc frees a list entry by entry, so lists can be joined.
        while (*end != nullptr) {
          end = &(*end)->ai_next;
        }
      }
    }
  } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): it must not cross libcurl
  }
  return *result != nullptr ? 0 : __real_getaddrinfo(name, service, hints, result);
}
// NOLINTEND(bugprone-reserved-identifier)
