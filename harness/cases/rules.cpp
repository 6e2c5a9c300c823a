#include "cases/rules.hpp"

#include "support/toml_table.hpp"

namespace plumbline::harness {

Rules readRules(const std::string& path) {
  const TomlTable root = TomlTable::read(path);
  Rules rules;
  for (const std::string& key : root.keys()) {
    const TomlTable table = *root.table(key);
    table.allowOnly({"text", "source", "evidence", "question"});
    const auto level = table.choice("evidence", {evidenceLevels.begin(), evidenceLevels.end()});
    if (!level) table.fail("evidence", "'evidence' is missing");
    rules[key] = {.text = table.requiredText("text"),
                  .source = table.requiredText("source"),
                  .evidence = std::string(evidenceLevels[*level]),
                  .question = table.text("question").value_or("")};
  }
  return rules;
}

}  // namespace plumbline::harness
