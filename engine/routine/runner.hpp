// Runs stored procedures, functions and triggers, and keeps their compiled bodies.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "exec/execution.hpp"

namespace plumbline::engine {

class Environment;
class Program;
class StoredBody;

class Runner final : public RoutineRunner {
 public:
  explicit Runner(Environment& environment);
  ~Runner() override;

  Value callFunction(const Routine& function, std::span<Value> arguments) override;
  bool callTableFunction(const Routine& function, std::span<Value> arguments,
                         FunctionRef<bool(std::span<const Value>)> consume) override;
  void fireTrigger(const Trigger& trigger, const TriggerFiring& firing) override;

  /// `arguments` and `marks` have an entry for each parameter, and get their final values. The status and
  /// the result sets are `finish`'s to take.
  void callProcedure(const Routine& procedure, std::span<Value> arguments, std::span<Marks> marks,
                     FunctionRef<void(Program&)> finish);

  /// The checks at CREATE.
  void check(const Routine& routine);
  /// Returns the objects that its statements refer to.
  std::vector<ObjectKey> check(const Trigger& trigger);

  /// Notes the tables that exist as a body is made, so that one made again later is not taken for new.
  void noteTables(CatalogVersion now);
  bool existedAt(CatalogVersion version, const Table& table) const;

 private:
  using Bodies = std::vector<std::unique_ptr<StoredBody>>;
  /// The use of a body that is not running.
  template <class Body>
  class Lease;

  Environment& environment_;
  /// By definition; emptied when the catalog changes.
  std::unordered_map<const Object*, Bodies> idle_;
  CatalogVersion version_ = 0;
  std::map<QualifiedName, CatalogVersion> firstNoted_;
};

}  // namespace plumbline::engine
