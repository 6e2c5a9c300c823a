#include "cases/csv_reader.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <csv.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace plumbline::harness {
namespace {

/// Takes one line, with its line break, from the front of `rest`.
std::string_view takeCsvLine(std::string_view& rest) {
  const auto end = std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(rest.begin(), end == rest.end() ? end : end + 1);
  rest.remove_prefix(line.size());
  return line;
}

bool isBlankField(const Cell& field) { return !field || trimmed(*field).empty(); }

/// Feeds libcsv a line at a time, so that each record and each fault has its line.
class CsvParser {
 public:
  CsvParser(std::string path, char delimiter, bool padded) : path_(std::move(path)), file_{delimiter} {
    csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI | CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
    csv_set_blk_size(&parser_, std::size_t{1} << 20U);
    if (!padded) csv_set_space_func(&parser_, [](unsigned char) { return 0; });
  }
  ~CsvParser() { csv_free(&parser_); }
  CsvParser(const CsvParser&) = delete;
  CsvParser& operator=(const CsvParser&) = delete;

  CsvFile parse(std::string_view rest, int firstLine) {
    static const RE2 utf8("(?s).*");
    for (int number = firstLine; !rest.empty(); ++number) {
      const std::string_view line = takeCsvLine(rest);
      if (!RE2::FullMatch(line, utf8)) fail(number, {}, "this line is not UTF-8; save the file as CSV UTF-8");
      if (record_.line == 0 && trimmed(line).empty()) continue;
      if (record_.line == 0) record_.line = number;
      if (csv_parse(&parser_, line.data(), line.size(), onField, onRecordEnd, this) != line.size()) {
        fail(number, record_.fields.size(),
             "a quote is out of place; put the whole field in quotes, and double each quote in it");
      }
      keepEndedRecord();
    }
    if (csv_fini(&parser_, onField, onRecordEnd, this) != 0) {
      fail(record_.line, record_.fields.size(), "a quote is not closed");
    }
    keepEndedRecord();
    if (file_.header.empty()) fail(firstLine, {}, "there is no header line to name the columns");
    return std::move(file_);
  }

 private:
  static void onField(void* text, std::size_t size, void* self) {
    Cell& field = static_cast<CsvParser*>(self)->record_.fields.emplace_back();
    if (text != nullptr) field.emplace(static_cast<const char*>(text), size);
  }
  static void onRecordEnd(int /*terminator*/, void* self) { static_cast<CsvParser*>(self)->ended_ = true; }

  void keepEndedRecord() {
    if (!std::exchange(ended_, false)) return;
    CsvRecord record = std::exchange(record_, {});
    // A spreadsheet saves an empty row as bare delimiters.
    if (std::ranges::none_of(record.fields, &Cell::has_value)) return;
    if (file_.header.empty()) {
      keepHeader(std::move(record));
    } else {
      keepData(std::move(record));
    }
  }

  void keepHeader(CsvRecord record) {
    Row& names = record.fields;
    while (names.size() > 1 && isBlankField(names.back())) names.pop_back();
    file_.headerLine = record.line;
    for (const Cell& name : names) {
      if (isBlankField(name))
        fail(record.line, file_.header.size(), "the header has no name for this column");
      file_.header.emplace_back(trimmed(name.value_or("")));
    }
  }

  void keepData(CsvRecord record) {
    Row& fields = record.fields;
    const std::size_t width = file_.header.size();
    while (fields.size() > width && isBlankField(fields.back())) fields.pop_back();
    if (fields.size() != width) {
      fail(record.line, std::min(fields.size(), width),
           fmt::format("this row has {} separated by {:?}, but the header on line {} has {}",
                       counted(fields.size(), "field"), file_.delimiter, file_.headerLine, width));
    }
    file_.records.push_back(std::move(record));
  }

  [[noreturn]] void fail(int line, std::optional<std::size_t> field, std::string_view cause) const {
    throw UsageError(csvComplaint(path_, line, field, cause));
  }

  std::string path_;
  CsvFile file_;
  csv_parser parser_{};
  /// The one being read; its line is 0 between records.
  CsvRecord record_;
  bool ended_ = false;
};

/// The first line that is not blank, less what it has in quotes.
std::string headerOutline(std::string_view text) {
  static const RE2 quoted(R"("[^"]*")");
  std::string_view line;
  while (!text.empty() && trimmed(line).empty()) line = takeCsvLine(text);
  std::string outline(line);
  RE2::GlobalReplace(&outline, quoted, "x");
  return outline;
}

}  // namespace

std::string csvComplaint(std::string_view name, int line, std::optional<std::size_t> field,
                         std::string_view cause) {
  return fmt::format("{}:{}: {}{}", name, line, field ? fmt::format("column {}: ", *field + 1) : "", cause);
}

bool isCsvDelimiter(std::string_view text) {
  return text.size() == 1 && text != "\"" &&
         (text == "\t" || text == " " || std::ispunct(static_cast<unsigned char>(text[0])) != 0);
}

CsvFile readCsv(const std::string& path, std::optional<char> delimiter) {
  static const RE2 hint(R"re((?i)"?sep=(.)"?[,;]*\s*)re");
  const std::string text = readText(path);
  std::string_view rest = text;
  std::string hinted;
  const bool hasHint = RE2::FullMatch(takeCsvLine(rest), hint, &hinted) && isCsvDelimiter(hinted);
  if (!hasHint) rest = text;
  if (hasHint && !delimiter) delimiter = hinted[0];

  const std::string outline = headerOutline(rest);
  if (const std::size_t found = outline.find_first_of(",;\t|"); !delimiter) {
    delimiter = found == std::string::npos ? ',' : outline[found];
  }
  // Blanks are data, unless the header shows that they are there for the eye.
  const bool padded = outline.find(std::string{*delimiter, ' '}) != std::string::npos;
  return CsvParser(path, *delimiter, padded).parse(rest, hasHint ? 2 : 1);
}

}  // namespace plumbline::harness
