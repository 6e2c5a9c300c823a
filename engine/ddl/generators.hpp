// The attributes of sequences and identity columns. Unfit ones fail with -846.
#pragma once

#include <memory>

#include "catalog/generator.hpp"
#include "storage/undo_log.hpp"
#include "syntax/definition.hpp"

namespace plumbline::engine {

std::shared_ptr<Generator> makeGenerator(const DataType& type, const ast::GeneratorOptions& options);

/// A rollback brings the old attributes back, but not the old position.
void alterGenerator(const std::shared_ptr<Generator>& generator, const DataType& type,
                    const ast::GeneratorOptions& options, UndoLog& undo);

bool setsAnything(const ast::GeneratorOptions& options);

}  // namespace plumbline::engine
