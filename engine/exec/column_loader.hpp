// Takes a row's values into a frame.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "exec/compiler.hpp"

namespace plumbline::engine::exec {

/// Copies into their slots just the columns that something reads.
class ColumnLoader {
 public:
  ColumnLoader(const Compiler& compiler, const bound::Slots& slots) {
    for (std::uint32_t i = 0; i < slots.size(); ++i) {
      if (compiler.isRead(slots[i])) wanted_.emplace_back(i, slots[i]);
    }
  }

  [[gnu::always_inline]] void load(Frame& frame, std::span<const Value> row) const {
    for (const auto& [position, slot] : wanted_) frame[slot] = row[position];
    ++frame.rowsRead;
    // Last, because another session may run meanwhile, and change the row.
    frame.execution.poll();
  }

  bool replay(Frame& frame, const RowBuffer& rows, Consumer consume) const {
    for (RowId id = 0; id < rows.size(); ++id) {
      load(frame, rows[id]);
      if (!consume()) return false;
    }
    return true;
  }

 private:
  std::vector<std::pair<std::uint32_t, bound::Slot>> wanted_;
};

}  // namespace plumbline::engine::exec
