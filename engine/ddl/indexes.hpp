// Indexes: CREATE INDEX, and fitting an index to its table's rows.
#pragma once

#include "ddl/definer.hpp"

namespace plumbline::engine {

/// Whether the index's expressions and condition are still valid for the table.
bool stillBinds(const IndexDefinition& index, const Table& table, const Definer& definer);

/// Checks the index against the table's columns and rows, and puts it in the catalog.
void putIndex(IndexDefinition index, const Table& table, Definer& definer);

}  // namespace plumbline::engine
