#pragma once

#include "os/environment.hpp"

#include <random>

namespace ompiup::test {

// The same draws on every run and host, unless OMPIUP_TEST_SEED asks for others.
class Random {
public:
  Random() = default;
  explicit Random(std::uint64_t seed) : m_engine(seed) {}

  std::size_t below(std::size_t bound) { return m_engine() % bound; }
  std::string pick(const Strings& choices) { return choices.at(below(choices.size())); }

  std::string version(std::size_t numbers) {
    Strings parts;
    std::generate_n(std::back_inserter(parts), numbers, [&] { return pick({"0", "1", "2", "4", "10"}); });
    return join(parts, ".");
  }

  // Made of what some language takes for syntax, and of `more`.
  std::string awkward_text(Strings more = {}) {
    append(more, {" ", "  "});
    append(
        more,
        words(
            R"(' " ` $ $HOME ${x} $(id) \ \\ \n [ ] ]] [exit] { } {{x}} ( ) < > | & ; ! !! !$ # ~ * ? % = : :=ls , - -- .. ../ / @ ^ a é 日 😀)"));
    std::string text;
    for (auto count = below(8); count > 0; --count) {
      text += pick(more);
    }
    return text;
  }

private:
  std::mt19937_64 m_engine{
      static_cast<std::uint64_t>(parse_integer(os::Environment::current().get("OMPIUP_TEST_SEED")).value_or(1))};
};

} // namespace ompiup::test
