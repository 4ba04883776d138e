#pragma once

#include "diagnose/log_text.hpp"
#include "recipe/recipes.hpp"
#include "recipe/signature_recipe.hpp"

namespace ompiup::diagnose {

struct Explanation {
  Findings findings;         // likeliest cause first
  std::string first_trouble; // a line that shows some failure, known or not
  std::optional<Version> release;
};

// Reads a log of any size once, and matches it against the recipes' signatures.
class Explainer {
public:
  Explainer(const recipe::Recipes& recipes, const recipe::Assets& assets);

  void feed(std::string_view data) { m_text.feed(data); }
  // `release` overrules the one that the log names.
  Explanation finish(const std::optional<Version>& release);

private:
  void read(const Passage& passage);
  std::string evidence_of(const std::string& expression) const;
  std::string fix_of(const recipe::Signature& signature, const std::optional<Version>& release) const;

  const recipe::Recipes& m_recipes;
  std::vector<recipe::Signature> m_signatures;
  Strings m_expressions;
  PatternSet m_patterns;
  std::map<std::string, std::string> m_evidence; // by expression, from its first match
  LogText m_text{[this](const Passage& passage) { read(passage); }};
};

} // namespace ompiup::diagnose
