#include "harness/sandbox.hpp"
#include "os/process_table.hpp"

namespace ompiup::test {
namespace {

TEST_CASE("a time-out stops a command's whole tree", "[os]") {
  const auto outcome = os::capture({.arguments = {"sh", "-c", "trap '' TERM; setsid sleep 600 & echo $!; wait"},
                                    .environment = os::Environment::current(),
                                    .timeout = std::chrono::seconds(1)});
  CHECK(outcome.end == os::Outcome::End::timed_out);
  const auto child = os::find_process(std::stoi(outcome.out));
  CHECK((!child || child->zombie));
}

TEST_CASE("a command's end is told apart from a failure to start it", "[os]") {
  const auto run = [](const Strings& arguments) {
    return os::capture({.arguments = arguments, .environment = os::Environment::current()}, 3);
  };
  CHECK(run({"sh", "-c", "exit 127"}).describe() == "exited with status 127");
  CHECK(run({"/no/such/program"}).end == os::Outcome::End::not_started);
  CHECK(run({"sh", "-c", "kill -9 $$"}).end == os::Outcome::End::signalled);
  CHECK(run({"echo", "more than the limit"}).out == "mor");
}

TEST_CASE("a probe that floods is stopped long before its time is up", "[os]") {
  const auto outcome = os::ask({"yes"}, os::Environment::current(), std::chrono::seconds(600));
  CHECK(outcome.describe() == "printed more than 8.0 MB");
  CHECK(outcome.out.starts_with("y\ny\n"));
}

} // namespace
} // namespace ompiup::test
