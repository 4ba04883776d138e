#include "os/hash.hpp"

#include "base/error.hpp"
#include "os/files.hpp"

#include <array>
#include <memory>
#include <openssl/evp.h>

namespace ompiup::os {
namespace {

class Digest {
public:
  explicit Digest(Hash hash) {
    if (EVP_DigestInit_ex(m_context.get(), hash == Hash::sha1 ? EVP_sha1() : EVP_sha256(), nullptr) != 1) {
      throw Error(ExitCode::failure, "no-digest", "OpenSSL does not offer a checksum that is needed",
                  "check the system's OpenSSL configuration");
    }
  }

  void add(std::string_view data) { EVP_DigestUpdate(m_context.get(), data.data(), data.size()); }

  std::string finish() {
    std::array<unsigned char, EVP_MAX_MD_SIZE> bytes{};
    unsigned size = 0;
    EVP_DigestFinal_ex(m_context.get(), bytes.data(), &size);
    return fmt::format("{:02x}", fmt::join(bytes.data(), bytes.data() + size, ""));
  }

private:
  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> m_context{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

} // namespace

std::string sha256(std::string_view data) {
  Digest digest(Hash::sha256);
  digest.add(data);
  return digest.finish();
}

std::string hash_file(const fs::path& file, Hash hash) {
  Digest digest(hash);
  read_blocks(file, [&](std::string_view block) { digest.add(block); });
  return digest.finish();
}

} // namespace ompiup::os
