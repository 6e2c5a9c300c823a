// Lets a subquery or a hash table be reused until the outer values that it reads change.
#pragma once

#include <vector>

#include "exec/frame.hpp"

namespace plumbline::engine {

struct Memo : Frame::State {
  bool valid = false;
  std::vector<Value> outerValues;
};

class Correlation {
 public:
  Correlation(bound::Slots outerSlots, bool reusable)
      : outerSlots_(std::move(outerSlots)), reusable_(reusable) {}

  /// Calls `compute` unless what it last computed still holds.
  template <class Compute>
  void refresh(Frame& frame, Memo& memo, Compute compute) const {
    if (isCurrent(frame, memo)) return;
    memo.valid = false;
    compute();
    memo.outerValues.resize(outerSlots_.size());
    frame.save(outerSlots_, memo.outerValues);
    memo.valid = reusable_;
  }

 private:
  bool isCurrent(Frame& frame, const Memo& memo) const {
    if (!memo.valid) return false;
    for (std::size_t i = 0; i < outerSlots_.size(); ++i) {
      if (!identical(frame[outerSlots_[i]], memo.outerValues[i])) return false;
    }
    return true;
  }

  bound::Slots outerSlots_;
  bool reusable_;
};

}  // namespace plumbline::engine
