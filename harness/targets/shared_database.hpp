// Clean starts on a database that others use too.
#pragma once

#include <memory>
#include <set>
#include <string>

#include "targets/target.hpp"

namespace plumbline::harness {

/// Statements with `{}` in place of a schema's name. Where one is empty, the engine's usual is used.
struct SchemaStatements {
  std::string create;
  std::string use;
  std::string drop;
};

/// Where the engine's greeting says that it is shared, each case gets a scratch schema as its
/// current one, and the schemas that it creates are dropped after it. A statement that names any
/// other schema, system catalogs aside, is not sent: it is an EngineFault.
class SharedDatabase final : public Target {
 public:
  SharedDatabase(std::unique_ptr<Target> target, SchemaStatements statements);
  ~SharedDatabase() override;

  Greeting hello() override { return target_->hello(); }
  void reset(const SessionSettings& session) override;
  Reply execute(std::string_view sql) override;

 private:
  void dropOurSchemas();
  void mustRun(const std::string& pattern, const std::string& schema);

  std::unique_ptr<Target> target_;
  SchemaStatements statements_;
  bool guarding_ = false;
  /// Upper-cased: the schemas from before the case, and those that it may have created.
  std::set<std::string> theirs_;
  std::set<std::string> ours_;
};

struct SchemaMentions {
  /// Every name that could be a schema's, upper-cased, in strings too: they may be dynamic SQL.
  std::set<std::string> named;
  std::set<std::string> created;
  /// It makes the user's own schema, or one that is computed, the current one.
  bool leavesScratch = false;
};
SchemaMentions schemasIn(std::string_view sql);

}  // namespace plumbline::harness
