#include "os/authorities.hpp"

#include "os/files.hpp"

namespace ompiup::os {

Authorities find_authorities(const Environment& environment, const fs::path& root) {
  Authorities named{.file = environment.get("CURL_CA_BUNDLE"), .directory = environment.get("SSL_CERT_DIR")};
  if (named.file.empty()) {
    named.file = environment.get("SSL_CERT_FILE");
  }
  for (const char* bundle : {"etc/ssl/certs/ca-certificates.crt",                // Debian
                             "etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", // RHEL
                             "etc/pki/tls/certs/ca-bundle.crt",                  // RHEL up to 9
                             "etc/ssl/ca-bundle.pem",                            // SUSE
                             "etc/ssl/cert.pem"}) {
    if (named.file.empty() && is_file(root / bundle)) {
      named.file = root / bundle;
    }
  }
  return named;
}

} // namespace ompiup::os
