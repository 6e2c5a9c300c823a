// The atomicity of one statement.
#pragma once

#include "exec/execution.hpp"

namespace plumbline::engine {

/// Under commitment control, a statement that fails leaves nothing behind.
template <class Work>
auto atomically(Execution& execution, Work work) {
  const UndoLog::Position start = execution.transaction.startStatement();
  try {
    return work();
  } catch (...) {
    if (execution.options.commit != CommitMode::None) execution.undo.rollBackTo(start);
    throw;
  }
}

}  // namespace plumbline::engine
