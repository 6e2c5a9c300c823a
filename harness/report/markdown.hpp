// Pieces of Markdown in which any text stays text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/text.hpp"

namespace plumbline::harness::markdown {

/// On one line, with markup escaped.
std::string text(std::string_view plain);
std::string code(std::string_view plain);
/// A fenced block, with a blank line after it.
std::string block(std::string_view language, const Lines& lines);
std::string link(std::string_view plain, std::string_view target);
/// Db2's result beside an engine's, as a block.
std::string contrast(const Lines& db2, std::string_view side, const Lines& engine);
/// The first row is the heading. Cells are Markdown. A blank line follows.
std::string table(const std::vector<Lines>& rows);

}  // namespace plumbline::harness::markdown
