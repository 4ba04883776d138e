#include "os/users.hpp"

#include "base/pattern.hpp"
#include "os/process.hpp"

#include <pwd.h>
#include <unistd.h>

namespace ompiup::os {

Strings ask_name_service(const std::string& database, const std::string& key) {
  auto environment = Environment::current();
  environment.set("PATH", "/usr/bin:/bin");
  const auto outcome = capture({.arguments = {"getent", "--", database, key},
                                .environment = environment,
                                .timeout = std::chrono::seconds(10),
                                .ignores_interrupts = true});
  return outcome.ok() ? lines(outcome.out) : Strings{};
}

std::optional<User> find_user(const std::string& key) {
  const auto number = parse_integer(key);
  if (const auto* user = number ? getpwuid(static_cast<uid_t>(*number)) : getpwnam(key.c_str())) {
    return User{.name = user->pw_name, .home = user->pw_dir};
  }
  static const Pattern k_entry("^([^:]+):[^:]*:[^:]*:[^:]*:[^:]*:([^:]*):");
  const auto fields = k_entry.groups(join(ask_name_service("passwd", key), "\n"));
  return fields ? std::optional(User{.name = fields->front(), .home = fields->back()}) : std::nullopt;
}

std::string user_name() {
  static const auto k_user = find_user(std::to_string(getuid()));
  return k_user ? k_user->name : fmt::format("user {}", getuid());
}

} // namespace ompiup::os
