#include "harness/sandbox.hpp"
#include "harness/server.hpp"
#include "os/http.hpp"

namespace ompiup::test {
namespace {

struct CutDownload {
  Sandbox box;
  Server server{box / "www"};

  // What a download ends with if the file is cut halfway, and holds `later` when it is asked for again.
  std::string result(Validator validator, const std::string& later) {
    put(box / "www/file", "old old old ");
    server.validate_by(validator);
    server.plan_faults("file", {Fault::cut});
    const os::HttpOptions options{.proxy = "", // or the environment's would apply
                                  .on_retry = [&](const auto&, auto) { put(box / "www/file", later); }};
    REQUIRE(os::download(server.url() + "/file", box / "copy", options).status == os::HttpResult::Status::ok);
    return os::read_file(box / "copy");
  }
};

TEST_CASE_METHOD(CutDownload, "a download never joins the halves of two files", "[http]") {
  const auto validator =
      GENERATE(Validator::none, Validator::tag, Validator::weak_tag, Validator::date, Validator::tag_only);
  const std::string later = GENERATE("new new new ", "halved");
  CAPTURE(validator);
  CHECK(result(validator, later) == later);
}

TEST_CASE_METHOD(CutDownload, "a download with no checksum resumes if the server can vouch for the file", "[http]") {
  const auto validator = GENERATE(Validator::tag, Validator::date);
  CHECK(result(validator, "old old old ") == "old old old ");
  CHECK(server.ranges_asked("file") == Strings{"", "bytes=6-"});
  CHECK_THAT(server.conditions_asked().at(1), EndsWith(validator == Validator::tag ? "\"" : " GMT"));
}

} // namespace
} // namespace ompiup::test
