#include "cases/logic_test_reader.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace plumbline::harness {
namespace {

/// Up to any comment.
Lines wordsOf(std::string_view line) {
  Lines words;
  for (line = trimmed(line); !line.empty() && !line.starts_with('#'); line = trimmed(line)) {
    words.emplace_back(line.substr(0, line.find_first_of(" \t")));
    line.remove_prefix(words.back().size());
  }
  return words;
}

class LogicTestReader {
 public:
  LogicTestReader(std::string_view text, const std::string& path) : lines_(splitLines(text)), path_(path) {}

  std::vector<Step> readSteps() {
    std::vector<Step> steps;
    bool skip = false;
    while (next_ < lines_.size()) {
      const Lines words = wordsOf(lines_[next_++]);
      if (words.empty()) continue;
      headLine_ = static_cast<int>(next_);
      const std::string& verb = words[0];
      if (verb == "skipif" || verb == "onlyif") {
        if (words.size() < 2) fail(verb + " needs the name of an engine");
        skip = skip || (upperCase(words[1]) == "DB2") == (verb == "skipif");
        continue;
      }
      if (verb == "statement" || verb == "query") {
        const std::span<const std::string> body = takeBody();
        if (!skip) steps.push_back(readRecord(words, body));
      } else if (verb == "halt") {
        if (!skip) break;
      } else if (verb != "hash-threshold") {  // Each answer shows by its form whether it is hashed.
        fail(fmt::format("unknown record '{}'", verb));
      }
      skip = false;
    }
    if (steps.empty()) fail("the file has no statement or query to run");
    return steps;
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw UsageError(fmt::format("{}:{}: {}", path_, headLine_, cause));
  }

  std::span<const std::string> takeBody() {
    const std::size_t start = next_;
    while (next_ < lines_.size() && !trimmed(lines_[next_]).empty()) ++next_;
    return std::span(lines_).subspan(start, next_ - start);
  }

  Step readRecord(const Lines& words, std::span<const std::string> body) {
    const auto rule = std::ranges::find(body, std::string_view("----"), trimmed);
    Step step{.sql = joined({body.begin(), rule}, "\n"), .path = path_, .line = headLine_};
    if (step.sql.empty()) fail("the record has no SQL");
    if (words[0] == "query") {
      step.expect.printed = readAnswer(words, Lines(rule == body.end() ? rule : rule + 1, body.end()));
    } else if (words.size() > 1 && words[1] == "error") {
      step.expect.outcome = Expectation::Outcome::Failure;
    } else if (words.size() < 2 || words[1] != "ok") {
      fail("'statement' is followed by 'ok' or 'error'");
    }
    return step;
  }

  PrintedAnswer readAnswer(const Lines& words, Lines lines) {
    if (words.size() < 2 || words[1].find_first_not_of("IRT") != std::string::npos) {
      fail("'query' is followed by a letter I, R or T for each column");
    }
    PrintedAnswer answer{.letters = words[1], .lines = std::move(lines)};
    // Blanks at the end of a line count only where it may be a text value.
    const bool hasText = answer.letters.find('T') != std::string::npos;
    for (std::string& line : answer.lines) {
      if (!hasText || PrintedAnswer::isHash(line)) line = std::string(trimmed(line));
    }
    const std::string sort = words.size() > 2 ? words[2] : "nosort";
    if (sort == "rowsort") {
      answer.sort = PrintedAnswer::Sort::Rows;
    } else if (sort == "valuesort") {
      answer.sort = PrintedAnswer::Sort::Values;
    } else if (sort != "nosort") {
      fail(fmt::format("unknown sort '{}' (known: nosort, rowsort, valuesort)", sort));
    }
    if (words.size() > 3) {
      const auto [first, isFirst] = labels_.try_emplace(words[3], answer.lines);
      if (answer.lines.empty()) answer.lines = first->second;
      if (answer.lines != first->second) answer.labelLines = first->second;
    }
    return answer;
  }

  Lines lines_;
  const std::string& path_;
  std::size_t next_ = 0;
  int headLine_ = 1;
  std::map<std::string, Lines> labels_;
};

}  // namespace

CaseFile parseLogicTest(std::string_view text, const std::string& path) {
  CaseFile file{.path = path, .answersOnly = true, .title = "sqllogictest"};
  std::vector<Step> steps = LogicTestReader(text, path).readSteps();
  file.cases.push_back(
      {.id = "all", .title = counted(steps.size(), "record"), .line = 1, .steps = std::move(steps)});
  return file;
}

}  // namespace plumbline::harness
