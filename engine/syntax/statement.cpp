// The special members of the tree's large variants, compiled once.
#include "syntax/statement.hpp"

#include <utility>

namespace plumbline::engine::ast {

Expr::Expr() = default;
Expr::Expr(Node&& node, std::size_t offset) : node(std::move(node)), offset(offset) {}
Expr::Expr(const Expr&) = default;
Expr::Expr(Expr&&) noexcept = default;
Expr& Expr::operator=(const Expr&) = default;
Expr& Expr::operator=(Expr&&) noexcept = default;
Expr::~Expr() = default;

TableRef::TableRef() = default;
TableRef::TableRef(Node node, Correlation correlation, std::size_t offset)
    : node(std::move(node)), correlation(std::move(correlation)), offset(offset) {}
TableRef::TableRef(const TableRef&) = default;
TableRef::TableRef(TableRef&&) noexcept = default;
TableRef& TableRef::operator=(const TableRef&) = default;
TableRef& TableRef::operator=(TableRef&&) noexcept = default;
TableRef::~TableRef() = default;

Query::Query() = default;
Query::Query(Body body, std::size_t offset) : body(std::move(body)), offset(offset) {}
Query::Query(const Query&) = default;
Query::Query(Query&&) noexcept = default;
Query& Query::operator=(const Query&) = default;
Query& Query::operator=(Query&&) noexcept = default;
Query::~Query() = default;

Statement::Statement() = default;
Statement::Statement(Node node) : node(std::move(node)) {}
Statement::Statement(const Statement&) = default;
Statement::Statement(Statement&&) noexcept = default;
Statement& Statement::operator=(const Statement&) = default;
Statement& Statement::operator=(Statement&&) noexcept = default;
Statement::~Statement() = default;

}  // namespace plumbline::engine::ast
