#pragma once

#include "install/cached_build.hpp"
#include "install/compile.hpp"
#include "store/writer.hpp"

namespace ompiup::install {

// Puts one new generation together in a stage: first its binaries, by one of four ways, then its settings and checks.
class NewGeneration {
public:
  NewGeneration(const Context& context, const PlannedInstall& planned, const Installed& installed,
                store::Writer& writer, PhaseTimes& times);

  void copy_from(const store::Generation& generation);
  // False, with nothing left in the stage, if the entry is damaged or fails its checks here.
  bool restore(const CachedBuild& cache, const fs::path& entry);
  // `tree` names the plan's prefix already.
  void import_from(const fs::path& tree, const source::Provenance& provenance);
  void compile(source::Source& source, CachedBuild& cache, bool reuse_objects, const CompileElsewhere& elsewhere);

  // Its record says whether it passed its checks. It is not live yet.
  store::Generation shelve(const std::string& spec, bool awaits_publish);

private:
  bool has_passed() const { return m_record.status == store::Record::Status::checked; }
  void finish(const source::Provenance& provenance);
  void check();

  const Context& m_context;
  const PlannedInstall& m_planned;
  const Installed& m_installed;
  store::Writer& m_writer;
  PhaseTimes& m_times;
  std::unique_ptr<os::TemporaryDirectory> m_stage;
  fs::path m_tree;
  store::Record m_record;
};

} // namespace ompiup::install
