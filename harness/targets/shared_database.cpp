#include "targets/shared_database.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include <fmt/format.h>
#include <re2/re2.h>
#include <unistd.h>

#include "plumbline/database.hpp"
#include "support/text.hpp"

namespace plumbline::harness {
namespace {

constexpr auto systemSchemas = std::to_array<std::string_view>(
    {"INFORMATION_SCHEMA", "PG_CATALOG", "QSYS", "QSYS2", "QTEMP", "SESSION", "SYS", "SYSCAT", "SYSFUN",
     "SYSIBM", "SYSIBMADM", "SYSPROC", "SYSTOOLS"});

/// Upper-cased names and punctuation. Comments go; apostrophes go too, but not what they enclose.
Lines roughTokens(std::string_view sql) {
  static const RE2 token(R"re((?s)--[^\n]*|/\*.*?\*/|'([^']*)'|"((?:[^"]|"")*)"|([\w$#@\x80-\xFF]+|\S))re",
                         RE2::Latin1);
  Lines tokens;
  re2::StringPiece rest(sql.data(), sql.size());
  for (std::string text, delimited, plain; RE2::FindAndConsume(&rest, token, &text, &delimited, &plain);) {
    if (!text.empty()) {
      std::ranges::move(roughTokens(text), std::back_inserter(tokens));
    } else if (!delimited.empty() || !plain.empty()) {
      tokens.push_back(upperCase(delimited.empty() ? plain : replaceAll(delimited, "\"\"", "\"")));
    }
  }
  return tokens;
}

SchemaStatements usualStatements(const std::string& engineName) {
  const bool postgres = upperCase(engineName).starts_with("POSTGRES");
  return {"CREATE SCHEMA {}", postgres ? "SET search_path TO {}" : "SET SCHEMA {}", "DROP SCHEMA {} CASCADE"};
}

}  // namespace

SchemaMentions schemasIn(std::string_view sql) {
  const Lines tokens = roughTokens(sql);
  const auto at = [&](std::size_t index) {
    return index < tokens.size() ? std::string_view(tokens[index]) : "";
  };
  const auto among = [&](std::size_t index, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, at(index)) != words.end();
  };
  SchemaMentions mentions;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (among(i + 1, {".", "/"})) mentions.named.insert(tokens[i]);
    if (!among(i, {"SCHEMA", "CURRENT_SCHEMA", "COLLECTION", "PATH", "CURRENT_PATH", "SEARCH_PATH",
                   "DFTRDBCOL"}))
      continue;
    std::size_t name = i + 1;
    while (among(name, {"=", "TO", "IF", "NOT", "EXISTS", "AUTHORIZATION"})) ++name;
    if (at(i - 1) == "CREATE") mentions.created.emplace(at(name));
    const bool sets = at(i - 1) == "SET" || (at(i - 1) == "CURRENT" && at(i - 2) == "SET");
    if (sets && at(i).ends_with("SCHEMA") &&
        among(name,
              {"DEFAULT", "USER", "SESSION_USER", "SYSTEM_USER", "CURRENT", "CURRENT_USER", "(", "?", "|"})) {
      mentions.leavesScratch = true;
    }
    for (; name < tokens.size(); name += 2) {
      if (at(name) == "SYSTEM" && at(name + 1) == "PATH") ++name;
      mentions.named.insert(tokens[name]);
      if (at(name + 1) != ",") break;
    }
  }
  return mentions;
}

SharedDatabase::SharedDatabase(std::unique_ptr<Target> target, SchemaStatements statements)
    : target_(std::move(target)), statements_(std::move(statements)) {}

SharedDatabase::~SharedDatabase() {
  try {
    dropOurSchemas();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "plumbline: a scratch schema may be left behind: %s\n", error.what());
  }
}

void SharedDatabase::reset(const SessionSettings& session) {
  const Greeting greeting = target_->hello();
  dropOurSchemas();
  target_->reset(session);
  const auto existing = greeting.shared ? target_->schemas() : std::nullopt;
  guarding_ = existing.has_value();
  if (!guarding_) return;
  theirs_.clear();
  for (const std::string& name : *existing) theirs_.insert(upperCase(name));

  const SchemaStatements usual = usualStatements(greeting.name);
  for (const auto statement : {&SchemaStatements::create, &SchemaStatements::use, &SchemaStatements::drop}) {
    if ((statements_.*statement).empty()) statements_.*statement = usual.*statement;
  }
  // The reference's own name where it is free, because a case may see it in the catalog.
  std::string scratch = DatabaseOptions().user;
  for (int number = getpid(); theirs_.contains(scratch); ++number) scratch = fmt::format("PLB{}", number);
  mustRun(statements_.create, scratch);
  ours_.insert(scratch);
  mustRun(statements_.use, scratch);
  if (session.commit == CommitMode::Change) mustRun("COMMIT", "");
}

Reply SharedDatabase::execute(std::string_view sql) {
  if (!guarding_) return target_->execute(sql);
  SchemaMentions mentions = schemasIn(sql);
  if (mentions.leavesScratch)
    throw EngineFault("refused: on a shared database SET SCHEMA must name a schema");
  for (const std::string& name : mentions.named) {
    if (theirs_.contains(name) && std::ranges::find(systemSchemas, name) == systemSchemas.end()) {
      throw EngineFault(
          fmt::format("refused: the schema {} was on this shared database before the case", name));
    }
  }
  for (const std::string& name : mentions.created) {
    if (!theirs_.contains(name)) ours_.insert(name);
  }
  return target_->execute(sql);
}

void SharedDatabase::dropOurSchemas() {
  if (ours_.empty()) return;
  target_->reset({});  // Ends the case's transaction, and with it its locks.
  std::optional<EngineFault> firstFault;
  for (const std::string& name : target_->schemas().value_or(Lines())) {
    if (!ours_.contains(upperCase(name))) continue;
    try {
      mustRun(statements_.drop, fmt::format("\"{}\"", replaceAll(name, "\"", "\"\"")));
    } catch (const EngineFault& fault) {
      if (!firstFault) firstFault = fault;
    }
  }
  ours_.clear();
  if (firstFault) throw EngineFault(*firstFault);
}

void SharedDatabase::mustRun(const std::string& pattern, const std::string& schema) {
  const std::string sql = replaceAll(pattern, "{}", schema);
  const Reply reply = target_->execute(sql);
  if (reply.failed()) throw EngineFault(fmt::format("{} failed: {}", sql, reply.status.message));
}

}  // namespace plumbline::harness
