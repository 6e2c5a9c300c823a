#include "run/golden.hpp"

#include <fmt/format.h>

#include "compare/describe.hpp"
#include "compare/diff.hpp"
#include "run/comparison.hpp"
#include "support/files.hpp"

namespace plumbline::harness {
namespace {

/// No other line starts so: statements start with `>`, and results are indented.
constexpr std::string_view sectionMark = "== ";

std::string goldenPath(const CaseFile& file, const GoldenSet& set) {
  return fmt::format("{}/{}", file.goldenFolder, goldenName(file, set));
}

std::string transcriptText(CaseRef ref, const Transcript& transcript) {
  std::string text;
  std::size_t folded = 0;
  for (std::size_t i = 0; i < transcript.replies.size(); ++i) {
    const Step& step = ref.step(i);
    const Reply& reply = transcript.replies[i];
    const bool folds = ref.isSetup(i) && !reply.failed() && reply.results.empty() && !reply.out;
    if (folds) ++folded;
    if (folded > 0 && (!folds || !ref.isSetup(i + 1) || ref.step(i + 1).name != step.name)) {
      text += fmt::format("\n-- {}: {} ok\n", step.name, counted(std::exchange(folded, 0), "statement"));
    }
    if (folds) continue;
    text += step.name.empty() ? "\n" : fmt::format("\n-- {}\n", oneLine(step.name));
    text += prefixed("> ", splitLines(step.sql));
    text += prefixed("  ", describeReply(reply, step));
  }
  return text;
}

}  // namespace

std::vector<GoldenSet> goldenSets() {
  std::vector<GoldenSet> sets;
  for (const Profile& profile : profileTable()) {
    sets.push_back({std::string(profile.name), std::string(profile.title), profile.quirks});
  }
  for (const QuirkInfo& info : quirkTable()) {
    sets.push_back({std::string(info.id), std::string(info.title), Quirks().with(info.quirk)});
  }
  return sets;
}

std::string goldenName(const CaseFile& file, const GoldenSet& set) {
  return fmt::format("{}/{}.out", set.name, file.name.substr(0, file.name.rfind('.')));
}

GoldenSections readGolden(const CaseFile& file, const GoldenSet& set) {
  const std::string path = goldenPath(file, set);
  GoldenSections sections;
  if (!isFile(path)) return sections;
  std::string* section = nullptr;
  for (const std::string& line : splitLines(readText(path))) {
    if (line.starts_with(sectionMark)) section = &sections[line.substr(sectionMark.size())];
    if (section != nullptr) section->append(line).push_back('\n');
  }
  for (auto& [id, text] : sections) text.resize(text.find_last_not_of('\n') + 2);
  return sections;
}

std::string goldenText(const CaseFile& file, const GoldenSet& set, const GoldenSections& sections) {
  std::string text = fmt::format("# {} under {}, written by `plumbline bless`\n", file.name, set.name);
  for (const Case& test : file.cases) {
    if (const auto section = sections.find(test.id); section != sections.end())
      text += '\n' + section->second;
  }
  return text;
}

std::string goldenSection(Predictions& predictions, const GoldenSet& set) {
  if (!set.quirks.empty() && !changesCase(predictions, set.quirks)) return "";
  const CaseRef ref = predictions.ref();
  return fmt::format("{}{}\n{}", sectionMark, ref.test->id,
                     transcriptText(ref, predictions.under(set.quirks)));
}

Goldens::Goldens(const std::vector<CaseRef>& cases, Quirks declared) {
  const std::vector<GoldenSet> sets = goldenSets();
  for (const CaseRef& ref : cases) {
    if (ref.file->goldenFolder.empty() || files_.contains(ref.file)) continue;
    for (const GoldenSet& set : sets) {
      if (set.quirks.empty() || set.quirks == declared)
        files_[ref.file].emplace_back(set, readGolden(*ref.file, set));
    }
  }
}

std::optional<Divergence> Goldens::check(Predictions& predictions) const {
  const CaseRef ref = predictions.ref();
  const auto goldens = files_.find(ref.file);
  if (goldens == files_.end()) return std::nullopt;
  for (const auto& [set, sections] : goldens->second) {
    const auto stored = sections.find(ref.test->id);
    const bool missing = stored == sections.end();
    const std::string live = goldenSection(predictions, set);
    if (missing ? live.empty() : live == stored->second) continue;
    Divergence divergence{
        .kind = Divergence::Kind::Golden,
        .summary = fmt::format("{} {}; `plumbline bless` writes it",
                               missing ? "the case is missing from" : "the reference differs from",
                               goldenPath(*ref.file, set)),
        .fingerprint = "golden"};
    if (!missing) {
      divergence.expected = splitLines(stored->second);
      divergence.actual = splitLines(live);
      abridge(divergence.expected, divergence.actual);
    }
    return located(std::move(divergence), ref, std::nullopt);
  }
  return std::nullopt;
}

}  // namespace plumbline::harness
