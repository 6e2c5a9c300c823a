// Giving an existing table other columns.
#pragma once

#include "ddl/definer.hpp"

namespace plumbline::engine {

/// Puts `table` in the place of `old`, whose columns it matches by name and whose positions its constraints
/// still have. Rows are converted, new columns get their defaults, and whatever rests on a lost column goes.
void reshapeTable(const Table& old, Table table, bool keepRows, ast::DropBehaviour behaviour,
                  Definer& definer);

}  // namespace plumbline::engine
