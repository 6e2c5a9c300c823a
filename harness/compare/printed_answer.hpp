// A result set as sqllogictest prints it.
#pragma once

#include "cases/case.hpp"
#include "support/text.hpp"

namespace plumbline::harness {

/// Coerced by the answer's letters and sorted as it asks; hashed if `like` is a hash.
Lines printAnswer(const ResultSet& set, const PrintedAnswer& answer, const Lines& like);

}  // namespace plumbline::harness
