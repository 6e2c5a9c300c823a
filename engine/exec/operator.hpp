// Compiled relations. An operator pushes rows: it fills its slots, and calls its consumer.
#pragma once

#include <memory>

#include "base/function_ref.hpp"
#include "exec/frame.hpp"

namespace plumbline::engine {

/// Called for each row. Returns false to stop.
using Consumer = FunctionRef<bool()>;

class Operator {
 public:
  virtual ~Operator() = default;

  /// Returns false if the consumer stopped it.
  virtual bool run(Frame& frame, Consumer consume) const = 0;

  template <class Visit>
  void forEachRow(Frame& frame, Visit visit) const {
    run(frame, [&] {
      visit();
      return true;
    });
  }
};

using OperatorPtr = std::unique_ptr<const Operator>;

}  // namespace plumbline::engine
