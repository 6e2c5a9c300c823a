// The leaves of an expression: constants, columns, variables, registers and sequences.
#include <algorithm>
#include <array>

#include "bind/expressions.hpp"
#include "catalog/shipped_names.hpp"
#include "catalog/system_views.hpp"
#include "types/literals.hpp"
#include "types/text.hpp"

namespace plumbline::engine {

using namespace bound;

namespace {

Expr typedConstant(TypedValue literal) { return {Constant{std::move(literal.value)}, literal.type}; }

DataType timestampLiteralType(std::string_view text) {
  constexpr std::size_t fractionStart = std::string_view("2026-01-01-10.00.00.").size();
  const std::size_t digits = text.size() > fractionStart ? text.size() - text.rfind('.') - 1 : 0;
  return DataType::timestamp(static_cast<int>(std::min<std::size_t>(digits, maxTimestampScale)));
}

Expr registerReference(const RegisterEntry& entry) {
  return {RegisterRef{entry.id, entry.marks}, entry.type()};
}

std::optional<Expr> findBuiltInVariable(const ast::ColumnRef& node) {
  for (const RegisterEntry& variable : builtInVariables()) {
    const std::string_view name = nameOf(variable.id);
    const std::size_t dot = name.find('.');
    if (name.substr(dot + 1) != node.name) continue;
    if (node.qualifier.name.empty() || node.qualifier.name == name.substr(0, dot))
      return registerReference(variable);
  }
  return std::nullopt;
}

void noteColumnUse(Usage& usage, const Scope& scope, const ScopeColumn& column) {
  for (const ScopeTable& table : scope.names.tables) {
    if (table.stored && std::ranges::count(table.columns, column.slot, &ScopeColumn::slot) > 0)
      usage.columns.push_back({table.stored->name, std::string(column.name)});
  }
}

std::optional<Expr> findColumnValue(const Scope& innermost, const ast::ColumnRef& node, Usage* usage) {
  const bool bare = node.qualifier.name.empty();
  for (const Scope* scope = &innermost; scope != nullptr; scope = scope->outer) {
    if (const ScopeColumn* found = scope->names.findColumn(node)) {
      if (usage != nullptr) noteColumnUse(*usage, *scope, *found);
      return found->reference();
    }
    if (!bare) continue;
    if (auto pseudo = bindPseudoColumn(*scope, node.name)) return pseudo;
    const auto alias = std::ranges::find(scope->aliases, node.name, &ScopeColumn::name);
    if (alias != scope->aliases.end()) return alias->reference();
  }
  return std::nullopt;
}

std::optional<HostVariable> findHostVariable(const Host& host, const ast::ColumnRef& node) {
  if (!node.qualifier.name.empty()) {
    const std::array parts{node.qualifier.schema, node.qualifier.name, node.name};
    return host.variable(std::span(parts).last(node.qualifier.schema.empty() ? 2 : 3));
  }
  if (auto variable = host.variable({&node.name, 1})) return variable;
  const std::string_view name = node.name;
  if (name == "INSERTING") return host.triggerEvent(ChangeKind::Insert);
  if (name == "UPDATING") return host.triggerEvent(ChangeKind::Update);
  return name == "DELETING" ? host.triggerEvent(ChangeKind::Delete) : std::nullopt;
}

bool variablesComeFirst(const Host& host, const Scope& innermost) {
  for (const Scope* scope = &innermost; scope != nullptr; scope = scope->outer) {
    for (const ScopeTable& table : scope->names.tables) {
      if (table.stored && host.cameLater(*table.stored)) return true;
    }
  }
  return false;
}

const ScopeTable* findDesignator(const Scope& innermost, const ast::Name& name) {
  for (const Scope* scope = &innermost; scope != nullptr; scope = scope->outer) {
    if (const ScopeTable* table = scope->names.findTable(name)) return table;
  }
  return nullptr;
}

}  // namespace

Expr bindNode(Binder& /*binder*/, Scope& /*scope*/, const ast::Literal& node) {
  using enum ast::Literal::Kind;
  switch (node.kind) {
    case Null: return nullOf({});
    case Boolean:
      return constant(node.text == "UNKNOWN" ? Value() : Value::boolean(node.text == "TRUE"),
                      DataType::boolean());
    case String: return textConstant(node.text);
    case Hex: return typedConstant(hexLiteral(bytesOfHex(node.text)));
    case Binary: return typedConstant(binaryLiteral(bytesOfHex(node.text)));
    case Graphic: return typedConstant(graphicLiteral(node.text));
    case GraphicHex: return typedConstant(doubleByteLiteral(bytesOfHex(node.text)));
    case UnicodeHex: return typedConstant(graphicHexLiteral(bytesOfHex(node.text)));
    case Date: return converted(textConstant(node.text), DataType::date());
    case Time: return converted(textConstant(node.text), DataType::time());
    case Timestamp: return converted(textConstant(node.text), timestampLiteralType(node.text));
    default: return typedConstant(numberLiteral(node.text));
  }
}

Expr bindNode(Binder& binder, Scope& scope, const ast::ColumnRef& node) {
  const Host* host = binder.context().host;
  const auto variable = host != nullptr ? findHostVariable(*host, node) : std::nullopt;
  if (!variable || !node.qualifier.name.empty() || !variablesComeFirst(*host, scope)) {
    if (auto value = findColumnValue(scope, node, binder.context().usage)) return std::move(*value);
  }
  if (variable) return variableReference(binder, *variable);
  if (node.qualifier.schema.empty()) {
    if (const auto global =
            binder.catalog().find<GlobalVariable>({node.qualifier.name, node.name}, binder.names().path)) {
      binder.noteUse(ObjectKind::Variable, global->name);
      return {GlobalRef{global}, global->type};
    }
    if (auto builtIn = findBuiltInVariable(node)) return std::move(*builtIn);
    refuseIfShipped(ShippedKind::Variable, {node.qualifier.name, node.name}, binder.catalog(),
                    binder.names());
  }
  if (node.qualifier.name.empty() && (node.name == "ON" || node.name == "OFF"))
    return constant(Value::boolean(node.name == "ON"), DataType::boolean());
  if (scope.beyondJoin != nullptr && scope.beyondJoin->findColumn(node) != nullptr)
    fail(conditions::outsideJoin, "{}", node.name);
  if (node.qualifier.name.empty()) fail(conditions::undefinedColumn, "{}", node.name);
  const std::string written = node.qualifier.text() + "." + node.name;
  if (findDesignator(scope, node.qualifier) != nullptr) fail(conditions::columnNotInTable, "{}", written);
  const bool couldBeVariable =
      isSystemSchema(node.qualifier.name) ||
      binder.catalog().find<Schema>({node.qualifier.name, node.qualifier.name}) != nullptr;
  fail(couldBeVariable ? conditions::undefinedColumn : conditions::unknownQualifier, "{}", written);
}

Expr bindNode(Binder& binder, Scope& /*scope*/, const ast::Marker& node) {
  const Host* host = binder.context().host;
  const auto marker = host != nullptr ? host->marker(node.index) : std::nullopt;
  if (!marker) fail(conditions::markerCount, "marker {} has no value", node.index + 1);
  return variableReference(binder, *marker);
}

Expr bindNode(Binder& binder, Scope& /*scope*/, const ast::SpecialRegister& node) {
  binder.note(&Usage::specialRegister);
  const RegisterEntry& entry = entryOf(node.id);
  switch (node.id) {
    case Register::Date:
    case Register::Time: return clockReading(entry.type());
    case Register::Timestamp: return clockReading(DataType::timestamp(node.precision.value_or(6)));
    case Register::TimeZone: return integerConstant(0, entry.type());
    case Register::SystemTime:
      return {RegisterRef{entry.id, 0, binder.context().systemTimeMarks}, entry.type()};
    default: return registerReference(entry);
  }
}

Expr bindNode(Binder& binder, Scope& /*scope*/, const ast::SequenceRef& node) {
  const auto sequence =
      binder.catalog().find<Sequence>(qualified(node.sequence), binder.names().searchSchemas);
  if (!sequence)
    failNotFound("sequence " + node.sequence.text(), node.sequence.schema, binder.names().searchSchemas);
  binder.noteUse(ObjectKind::Sequence, sequence->name);
  binder.note(&Usage::sequence);
  const DataType& type = sequence->generator->type;
  if (!node.next) return {PreviousValue{sequence->generator}, type};
  if (binder.draws.prelude == nullptr)
    fail(conditions::misplacedSequence, "NEXT VALUE FOR {}", node.sequence.text());
  for (const auto& [slot, value] : *binder.draws.prelude) {
    if (value.as<NextValue>() && value.as<NextValue>()->generator == sequence->generator)
      return column(slot, type);
  }
  binder.draws.prelude->push_back(
      {binder.newSlot(false), Expr(NextValue{sequence->generator, false, binder.draws.ordered}, type)});
  return column(binder.draws.prelude->back().slot, type);
}

Expr bindNode(Binder& /*binder*/, Scope& scope, const ast::RowChange& node) {
  if (node.token) fail(conditions::notImplemented, "ROW CHANGE TOKEN");
  for (const ScopeColumn& candidate : designatedTable(scope, node.table).columns) {
    if (candidate.origin != nullptr && candidate.origin->source == ColumnSource::RowChangeTimestamp)
      return candidate.reference();
  }
  fail(conditions::noRowChangeTimestamp, "{}", node.table.text());
}

Expr variableReference(const Binder& binder, const HostVariable& variable) {
  if (Usage* usage = binder.context().usage) usage->variables.push_back(variable.index);
  return {VariableRef{variable.index, variable.marks, variable.marker}, variable.type};
}

Expr clockReading(const DataType& type) {
  return converted(
      Expr(RegisterRef{Register::Timestamp, restsOnClock}, DataType::timestamp(maxTimestampScale)), type,
      Conversion::Cast);
}

const ScopeTable& designatedTable(const Scope& scope, const ast::Name& name) {
  const ScopeTable* table = findDesignator(scope, name);
  if (table == nullptr) fail(conditions::unknownQualifier, "{}", name.text());
  return *table;
}

}  // namespace plumbline::engine
