#include "harness/toy_site.hpp"

namespace ompiup::test {
namespace {

struct Fixed : ToySite {
  void offer_fix(const std::string& more = "") const {
    put(box / "etc/recipes.d/fixes.yaml",
        fmt::format("- {{id: note, when: {{release: '4.1'}}, why: a better note, edits: [{{file: NOTE, from: first, "
                    "to: '$1 \\1 @fixed'}}], {}}}\n",
                    more));
    put(box / "etc/recipes.d/problems.yaml",
        "- {id: note, when: {release: '<=4.1.4'}, what: the note is wrong, fixed_in: [4.1.5]}\n");
  }

  Json plan() const { return box.json({"plan", checkout.string(), "--name", "x"}); }
};

TEST_CASE_METHOD(Fixed, "a source fix is listed, made, recorded, and part of the build", "[fixes]") {
  offer_fix();
  CHECK(contains(column(plan()["fixes"], "why"), "a better note"));
  CHECK_THAT(plan()["findings"].dump(), !Contains("the note is wrong"));
  install();
  CHECK(note() == R"($1 \1 @fixed)");
  CHECK(contains(column(box.json({"show", "x"})["plan"]["fixes"], "id"), "note"));
  box.shell(fmt::format("cp -a {0} by-hand; $OMPIUP plan {0} --script | grep NOTE >script; cd by-hand; sh ../script",
                        checkout))
      .succeeds();
  CHECK(os::read_file(box / "by-hand/NOTE") == note());

  box.profile(GENERATE("fixes: none", "fixes: {note: no}"));
  CHECK_THAT(try_install().fails(0, "can give wrong results").err, !Contains("the note is wrong"));
  CHECK(note() == "first");
  try_install({"-v"}).fails(0, "the note is wrong (mended in 4.1.5)");
  box.profile("fixes: {nite: no}");
  try_install().fails(2, "did you mean `note`?");
}

TEST_CASE_METHOD(Fixed, "a source fix that does not apply stops the install, unless the source has it already",
                 "[fixes]") {
  offer_fix();
  put(checkout / "NOTE", "something else");
  try_install().fails(4, "the source fix `note` does not apply").fails(4, "fixes: {note: no}");
  put(checkout / "NOTE", R"($1 \1 @fixed)");
  try_install().fails(0, "is in this source already");
}

TEST_CASE("the check that shows a known fault is skipped only where its fix is left out", "[fixes]") {
  Sandbox box;
  box.environment().set("TOY_FAULT", "signed");
  box.try_install().fails(5, "reductions: a rank reports 18446744073709551615 and 3 as MPI_MIN and MPI_MAX");
  box.profile("fixes: {unsigned-long-ops: no}");
  box.try_install({"-v"}).fails(0, "treat MPI_UNSIGNED_LONG as signed (mended in 4.1.5)");
  CHECK_THAT(box.ompiup({"verify", "4.1.4"}).succeeds().out, Contains("known to fail it"));
}

TEST_CASE_METHOD(Fixed, "a fix that a later ompiup brings waits for the next build", "[fixes]") {
  install();
  offer_fix("revision: 99");
  CHECK(try_install().fails(0, "`fixes` gains note").fails(0, "ompiup rebuild x").json()["installs"][0]["outcome"] ==
        "unchanged");
  CHECK(install({"--mca", "btl=self"}) == "restored");
  CHECK(note() == "first");
  CHECK(rebuild() == "built");
  CHECK(note() != "first");
  CHECK(install({"--mca", "btl=self"}) == "unchanged");
}

} // namespace
} // namespace ompiup::test
