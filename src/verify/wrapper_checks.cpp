#include "verify/checks.hpp"

namespace ompiup::verify {

Verdict check_wrappers(Session& session) {
  const auto* plan = session.plan();
  if (plan == nullptr) {
    return skip("ompiup did not build this tree");
  }
  Strings named;
  for (const auto& [wrapper, tool] : {std::pair{std::string("mpicc"), &plan->build.cc},
                                      {"mpicxx", &plan->build.cxx},
                                      {tree::fortran_wrapper(session.tree().path), &plan->build.fc}}) {
    if (tool->command.empty()) {
      continue;
    }
    const auto outcome = session.run({session.tree().program(wrapper).string(), "--showme:command"});
    if (!outcome.ok()) {
      return fail(fmt::format("{} {}", wrapper, session.explain(outcome)));
    }
    // configure may add a flag that selects the language standard.
    if (!(trim(outcome.out) + " ").starts_with(words(tool->command).front() + " ")) {
      return fail(
          fmt::format("{} runs `{}`, but the tree was built with `{}`", wrapper, trim(outcome.out), tool->command));
    }
    named.push_back(trim(outcome.out));
  }
  return pass("they run " + join(named, ", "));
}

Verdict check_compile_c(Session& session) {
  if (const auto why = session.missing_compiler("mpicc"); !why.empty()) {
    return skip(why + "; the jobs run programs that came with the tree");
  }
  const auto& outcome = session.compile(basic_program());
  return outcome.ok() ? pass("mpicc builds a program") : fail("mpicc " + session.explain(outcome));
}

Verdict check_compile_fortran(Session& session) {
  const auto* plan = session.plan();
  const auto has_binding = [&](const char* name) { return session.info().property(name).starts_with("yes"); };
  const bool has_fortran =
      plan != nullptr ? !plan->build.fc.command.empty() : has_binding("bindings:mpif.h") || has_binding("bindings:f90");
  if (!has_fortran) {
    return skip("it has no Fortran bindings");
  }
  const auto wrapper = tree::fortran_wrapper(session.tree().path);
  if (const auto why = session.missing_compiler(wrapper); !why.empty()) {
    return skip(why);
  }
  const auto* source = session.info().property("bindings:use_mpi") == "no" ? "check_header.f90" : "check.f90";
  const auto& outcome = session.compile({.name = "check-fortran", .wrapper = wrapper, .sources = {source}});
  return outcome.ok() ? pass(wrapper + " builds a program")
                      : fail(fmt::format("{} {}", wrapper, session.explain(outcome)));
}

} // namespace ompiup::verify
