// Seeded random tables, and statements that search and change them.
#pragma once

#include <algorithm>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

class RandomSearches {
 public:
  explicit RandomSearches(unsigned seed) : random_(seed) {}

  std::vector<std::string> schema() {
    std::vector<std::string> script;
    for (const auto& [table, rows] : {std::pair("T", below(2) == 0 ? 230 : 40), std::pair("U", 12)}) {
      script.push_back(fmt::format(
          "CREATE TABLE {} (K INT NOT NULL{}, A SMALLINT, B DECIMAL(5,1), C CHAR(3), V VARCHAR(4){}, D DATE)",
          table, pick({"", " PRIMARY KEY"}), pick({"", "", " CCSID 1208"})));
      const int stride = below(2) == 0 ? 1 : 37;
      Texts values;
      for (int i = 0; i < rows; ++i) values.push_back(row(i * stride % rows));
      script.push_back(fmt::format("INSERT INTO {} VALUES {}", table, fmt::join(values, ", ")));
    }
    script.push_back("CREATE INDEX I ON T " + pick({"(A, B)", "(A)", "(V)", "(C, D)"}));
    return script;
  }

  std::string change() {
    hazards_ = false;
    switch (below(5)) {
      case 0: return "INSERT INTO T VALUES " + row(nextKey_++);
      case 1: return "DELETE FROM T WHERE MOD(K, 7) = 3 AND " + condition(1);
      case 2:
        return "MERGE INTO T USING (VALUES 2, 21) S (N) ON K BETWEEN N AND N + 3 WHEN MATCHED THEN UPDATE "
               "SET A = " +
               value('A');
      default: {
        const char target = "ABCVD"[below(5)];
        return fmt::format("UPDATE T SET {} = {} WHERE MOD(K, 5) = 1 AND {}", target, cell(target),
                           condition(1));
      }
    }
  }

  /// Its row order is the same under any plan.
  std::string query() {
    hazards_ = below(3) == 0;
    const std::string where = below(8) == 0 ? "" : " WHERE " + condition(2);
    const char column = anyColumn();
    switch (below(12)) {
      case 0:
      case 1:
      case 2: return fmt::format("SELECT K, A, V FROM T{} ORDER BY {}{}", where, order(), paging());
      case 3: return fmt::format("SELECT {}({}) FROM T{}", pick({"MIN", "MAX"}), name(column), where);
      case 4: return fmt::format("SELECT MIN({0}), MAX({0}) FROM T{1}", name(column), where);
      case 10:
        return fmt::format("SELECT DISTINCT A, V, B FROM T{} ORDER BY {}{}", where,
                           pick({"A", "V DESC", "A DESC, B"}), paging());
      case 5: return fmt::format("SELECT COUNT({}) FROM T{}", pick({"*", "K", "A"}), where);
      case 6: return fmt::format("SELECT 1 FROM SYSIBM.SYSDUMMY1 WHERE EXISTS (SELECT 1 FROM T{})", where);
      case 7:
      case 8: return overView();
      case 9: return joined();
      default: return fmt::format("SELECT K, {} FROM T{}{}", hazards_ ? "10 / A" : "V", where, paging());
    }
  }

  /// The same, of the kinds that the planner rewrites to read less.
  std::string rewrittenQuery() {
    hazards_ = below(5) == 0;
    const std::string where = below(3) == 0 ? "" : " WHERE " + condition(1);
    switch (below(5)) {
      case 0: return membership("KKABCVD"[below(7)], where);
      case 1: return outerJoined();
      case 2: return firstGroups(where);
      case 3: return firstOfView(view());
      default:
        return firstOfView(fmt::format("SELECT {} FROM T UNION {}SELECT 1, A, B, V FROM U",
                                       pick({"K, A, B, V", "1, A, 0, V"}), pick({"", "ALL "})));
    }
  }

  /// Opens one cursor again and again, for more rows or fewer, and changes the table while it is open. It
  /// leaves what it fetched in TEXT, and the table as it was.
  std::string cursorLoop() {
    const Texts changes{change(), change(), change()};
    hazards_ = below(3) == 0;
    const std::string query = fmt::format(
        "SELECT K, {} FROM T WHERE {}{}{}", hazards_ ? pick({"A", "10 / A", "1 / (FROM_KEY - 7)"}) : "A",
        pick({"K >= FROM_KEY", "A = MOD(FROM_KEY, 3)",
              hazards_ ? "(K < 9 OR A > 5 / (FROM_KEY - 19))" : "K <> 3", "1 = 1"}),
        below(2) == 0 ? "" : " AND " + condition(1),
        pick({"", " ORDER BY " + order(), " ORDER BY K", " FOR UPDATE"}));
    const bool isPrepared = below(3) == 0;
    const bool scrolls = below(3) == 0;
    const std::string marked = absl::StrReplaceAll(query, {{"'", "''"}, {"FROM_KEY", "CAST(? AS INT)"}});
    const Texts arguments(std::ranges::count(marked, '?'), "FROM_KEY");
    return fmt::format(
        R"(BEGIN
          DECLARE TURN, LEFT_OVER, FROM_KEY, GOT_K, GOT_A INT DEFAULT 0;
          DECLARE C1 {}CURSOR FOR {};
          DECLARE CONTINUE HANDLER FOR NOT FOUND SET GOT_K = -1;
          DECLARE CONTINUE HANDLER FOR SQLEXCEPTION SET TEXT = TEXT || 'error at ' || LEFT_OVER || ' ';
          PREPARE QUERY FROM '{}';
          WHILE TURN < 12 DO
            SET TURN = TURN + 1, LEFT_OVER = MOD(TURN * TURN * {}, 3 * TURN + 1), FROM_KEY = MOD(TURN * 7, 30);
            SAVEPOINT S ON ROLLBACK RETAIN CURSORS;
            IF MOD(TURN, 4) = 0 THEN {}; END IF;
            OPEN C1{};
            SET FROM_KEY = 0;
            IF MOD(TURN, 8) = 0 THEN ROLLBACK TO SAVEPOINT S; END IF;
            WHILE LEFT_OVER >= 0 DO
              IF MOD(TURN * LEFT_OVER, 7) = 3 THEN FETCH {} FROM C1 INTO GOT_K, GOT_A; ELSE FETCH C1 INTO GOT_K, GOT_A; END IF;
              SET TEXT = TEXT || GOT_K || ':' || COALESCE(GOT_A, -9) || ' ';
              IF MOD(TURN + LEFT_OVER, 9) = 0 THEN {}; ELSEIF MOD(TURN + LEFT_OVER, 13) = 0 THEN {}; END IF;
              SET LEFT_OVER = LEFT_OVER - 1;
            END WHILE;
            CLOSE C1;
            ROLLBACK TO SAVEPOINT S;
          END WHILE;
        END)",
        scrolls ? "SCROLL " : "", isPrepared ? "QUERY" : query, marked, 1 + below(5), changes[0],
        isPrepared && !arguments.empty() ? fmt::format(" USING {}", fmt::join(arguments, ", ")) : "",
        scrolls ? pick({"FIRST", "PRIOR", "LAST", "RELATIVE 3"}) : "NEXT", changes[1], changes[2]);
  }

  /// Seeks a computed key again and again, while the table changes. It too leaves TEXT and the table so.
  std::string computedKeyLoop() {
    const Texts changes{change(), change()};
    hazards_ = below(3) == 0;
    const std::string test =
        pick({"UPPER(V) = UPPER(NAME)", "TRIM(C) = NAME", "SUBSTR(V, 1, 1) = LEFT(NAME, 1)",
              "MOD(K, 9) = TURN / (TURN - 15)", "NULLIF(TURN, 12) = DAY(D) AND MOD(A, 2) = 1"});
    return fmt::format(
        R"(BEGIN
          DECLARE TURN INT DEFAULT 0;
          DECLARE NAME VARCHAR(4);
          DECLARE CONTINUE HANDLER FOR SQLEXCEPTION SET TEXT = TEXT || 'error in ' || TURN || ' ';
          SAVEPOINT S ON ROLLBACK RETAIN CURSORS;
          WHILE TURN < 20 DO
            SET TURN = TURN + 1;
            SET NAME = (SELECT V FROM U WHERE K = MOD(TURN, 12));
            SET TEXT = TEXT || COALESCE((SELECT LISTAGG(K, ',') FROM (SELECT K FROM T WHERE {}{}) X), '') || ' ';
            IF TURN = 8 THEN {}; ELSEIF TURN = 11 THEN {}; ELSEIF TURN = 16 THEN ROLLBACK TO SAVEPOINT S; END IF;
          END WHILE;
        END)",
        below(2) == 0 ? test : condition(0) + " AND " + test, paging(), changes[0], changes[1]);
  }

 private:
  using Texts = std::vector<std::string>;

  int below(int bound) { return static_cast<int>(random_() % bound); }
  std::string pick(const Texts& choices) { return choices[below(static_cast<int>(choices.size()))]; }
  /// R is the row number.
  char anyColumn() { return inView_ ? "KAABV"[below(5)] : "KKAABCVDR"[below(9)]; }
  static std::string name(char column) { return column == 'R' ? "RRN(T)" : std::string(1, column); }
  std::string comparison() { return pick({" < ", " <= ", " > ", " >= "}); }

  std::string text() {
    return pick({"'a'", "'a '", "'ab'", "'abc'", "'b'", "'B1'", "''", "'a_'", "'a' || CHR(9)"});
  }
  std::string date() { return fmt::format("'2024-03-{:02}'", 1 + below(20)); }
  std::string cell(char column) {
    if (below(9) == 0) return "NULL";
    if (column == 'D') return date();
    if (column == 'B') return fmt::format("{}.{}", below(9) - 2, below(2) * 5);
    return column == 'A' ? std::to_string(below(7) - 1) : text();
  }
  std::string row(int key) {
    return fmt::format("({}, {}, {}, {}, {}, {})", key, cell('A'), cell('B'), cell('C'), cell('V'),
                       cell('D'));
  }

  /// Often of another type than the column's, and no constant.
  std::string value(char column) {
    if (column == 'C' || column == 'V')
      return fmt::format(
          fmt::runtime(pick({"{}", "{}", "CAST({} AS CHAR(6))", "CAST({} AS VARGRAPHIC(4) CCSID 1200)"})),
          text());
    if (column == 'D')
      return fmt::format(fmt::runtime(pick({"{}", "DATE({}) + 1 DAY", "TIMESTAMP({}, '00.00.00')",
                                            "TIMESTAMP({}, '12.00.00')"})),
                         date());
    if (hazards_ && below(12) == 0)
      return pick({"1 / 0", "INT('x')", "LENGTH(TRIM(CAST('abc' AS CHAR(2))))"});
    const int number = column == 'A' || column == 'B' ? below(8) - 2 : below(below(2) == 0 ? 45 : 240) - 2;
    return fmt::format(fmt::runtime(pick({"{}", "{}", "{}", "({} + 1)", "{}.5", "{}E0", "{}.5E0",
                                          "DECFLOAT({}.5)", "NULLIF({}, 3)"})),
                       number);
  }

  /// A look-up by equal key passes over the other rows whatever is written before it, so a condition that can
  /// fail is never mixed with a plain equality.
  std::string equals() {
    return hazards_ ? " IS NOT DISTINCT FROM " : pick({" = ", " = ", " IS NOT DISTINCT FROM "});
  }

  std::string simple() {
    const char column = anyColumn();
    const std::string subject = name(column);
    if (hazards_ && below(4) == 0)
      return pick({"10 / A > 1", "CAST(V AS CHAR(1)) <> 'b'", "K * 20000000 > 0"});
    switch (below(11)) {
      case 0: return subject + pick({" IS NULL", " IS NOT NULL"});
      case 1:
        return fmt::format("{} {}BETWEEN {} AND {}", subject, pick({"", "", "NOT "}), value(column),
                           value(column));
      case 2: return fmt::format("{} IN ({}, {}, {})", subject, value(column), value(column), value(column));
      case 3:
        return pick({"V", inView_ ? "V" : "C"}) + " LIKE " +
               pick({"'a%'", "'ab%'", "'a'", "'a %'", "'_b%'", "TRIM('B%')", "'a!_%' ESCAPE '!'"});
      case 4:
        return pick({"A IN (SELECT A FROM U)", "K IN (SELECT K FROM U WHERE B > 1)",
                     "(A, V) IN (SELECT A, V FROM U)", "K IN (SELECT K FROM T WHERE A < 3)"});
      case 5: {
        const std::string first = std::to_string(below(5));
        return fmt::format("(A{0}{1} OR (A = {1} AND B{2}{3}))", pick({" < ", " > "}), first, comparison(),
                           value('B'));
      }
      case 6:
      case 7: return subject + equals() + value(column);
      case 8: return pick({"", "NOT "}) + value(column) + comparison() + subject;
      default: return subject + comparison() + value(column);
    }
  }

  std::string condition(int depth) {
    switch (depth == 0 ? 0 : below(5)) {
      case 1:
      case 2: return condition(depth - 1) + " AND " + condition(depth - 1);
      case 3:
        return pick({"(", "(", "(", "NOT ("}) + condition(depth - 1) + " OR " + condition(depth - 1) + ")";
      default: return simple();
    }
  }

  std::string order() {
    Texts keys;
    for (int count = 1 + below(3); count > 0; --count)
      keys.push_back(name(anyColumn()) + pick({"", "", " DESC"}));
    return fmt::to_string(fmt::join(keys, ", "));
  }
  std::string paging() {
    return pick({"", " FETCH FIRST 1 ROW ONLY", " FETCH FIRST 5 ROWS ONLY",
                 " OFFSET 2 ROWS FETCH FIRST 70 ROWS ONLY"});
  }

  std::string view() {
    return pick({"SELECT MAX(K) K, A, SUM(B) B, V FROM T GROUP BY A, V",
                 "SELECT K, MIN(A) A, AVG(B * 2) B, MAX(V) V FROM T GROUP BY K",
                 "SELECT COUNT(*) K, A, B, MIN(V) V FROM T GROUP BY A, ROLLUP(B) HAVING COUNT(*) > 1",
                 "SELECT K, A, SUM(10 / A) B, V FROM T GROUP BY K, A, V",
                 "SELECT DISTINCT 1 K, A, B, V FROM T",
                 "SELECT K, A, B, V FROM T UNION ALL SELECT A, K, K, C FROM U",
                 "SELECT 1 K, A, B, V FROM T UNION SELECT 2, A, B, V FROM U",
                 "SELECT K, A, B, V FROM U UNION SELECT A, A, B, V FROM T UNION ALL SELECT K, A, B, V FROM T",
                 "SELECT K, A, 10 / A B, V FROM T UNION ALL SELECT K, A, B, V FROM U",
                 "SELECT 1 K, A, B, V FROM T EXCEPT SELECT 1, A, B, V FROM U",
                 "SELECT ROW_NUMBER() OVER (PARTITION BY A ORDER BY K) K, A, B, V FROM T"});
  }

  std::string overView() {
    inView_ = true;
    const std::string where = below(6) == 0 ? "LENGTH(V) = 2" : condition(1);
    inView_ = false;
    return fmt::format(fmt::runtime(pick({"SELECT * FROM ({}) X (K, A, B, V) WHERE {}",
                                          "WITH X (K, A, B, V) AS ({}) SELECT * FROM X WHERE {}"})),
                       view(), where);
  }

  std::string firstGroups(const std::string& where) {
    return fmt::format("SELECT A, V, {} FROM T{} GROUP BY A, V{} ORDER BY {}{}",
                       pick({"COUNT(*)", "SUM(K)", "AVG(B)", "COUNT(DISTINCT C)", "LISTAGG(K)"}), where,
                       pick({"", "", " HAVING COUNT(*) > 2", " HAVING 9 / COUNT(D) > 1"}),
                       pick({"A", "V", "A DESC", "V, A", "A, V DESC", "V DESC, 3"}), paging());
  }

  /// Its first rows by some order, or its extremes.
  std::string firstOfView(const std::string& view) {
    inView_ = true;
    const std::string rows =
        fmt::format("FROM ({}) X (K, A, B, V){}", view, below(2) == 0 ? "" : " WHERE " + condition(1));
    const char column = anyColumn();
    const std::string keys = order();
    inView_ = false;
    switch (below(5)) {
      case 0: return fmt::format("SELECT MAX({}) {}", column, rows);
      case 1: return fmt::format("SELECT MIN({0}), MAX({0}) {1}", column, rows);
      case 2: return fmt::format("SELECT DISTINCT {} {} ORDER BY 1{}", column, rows, paging());
      default:
        return fmt::format("SELECT {}* {} ORDER BY {}{}", pick({"", "DISTINCT "}), rows, keys, paging());
    }
  }

  /// Shows which of the three truth values IN, ANY or ALL has, for a value alone or for that of one row.
  std::string membership(char column, const std::string& where) {
    const bool isOfRow = below(2) == 0;
    const std::string test =
        fmt::format("{} {} (SELECT {} FROM T{})", isOfRow ? "X." + name(column) : value(column),
                    pick({"IN", "IN", ">= ALL", "< ANY", "<> ANY"}), column, where);
    return fmt::format(
        "SELECT 1 FROM U X WHERE K = {0} AND {1} UNION ALL SELECT 0 FROM U X WHERE K = {0} AND NOT {1}",
        below(12), test);
  }

  std::string joined() {
    hazards_ = false;
    const std::string on =
        pick({"T.K BETWEEN X.K AND X.K + 2", "(T.K = X.K OR T.A = X.K)", "T.A IS NOT DISTINCT FROM X.A",
              "T.K < X.K", "T.A = X.A AND T.B > X.B", "T.V LIKE X.V || '%'", "RRN(T) = X.K",
              "(T.A = X.A AND T.B = 1 AND X.K = 2 OR T.A = X.A AND T.B = 2 AND X.K = 3)"});
    switch (below(5)) {
      case 4:
        return fmt::format("SELECT {} FROM {} ON {}", pick({"MAX(T.K)", "MIN(T.B)", "MAX(X.A)"}),
                           pick({"U X JOIN T", "T LEFT JOIN U X", "T EXCEPTION JOIN U X"}), on);
      case 0:
        return fmt::format("SELECT K, (SELECT {} FROM T WHERE {}) FROM U X",
                           pick({"MAX(K)", "MIN(B)", "COUNT(*)"}), on);
      case 1:
        return fmt::format(
            "SELECT X.K, T.K FROM U X LEFT JOIN ({}) T (K, A, B, V) ON {} WHERE X.K < {} ORDER BY 1, 2",
            view(), pick({"T.A = X.A", "T.A BETWEEN X.K AND X.K + 1"}), 1 + below(12));
      default:
        return fmt::format("SELECT T.K, X.K FROM {} ON {} ORDER BY {}{}",
                           pick({"T JOIN U X", "U X JOIN T", "U X LEFT JOIN T"}), on,
                           pick({"1, 2", "1 DESC, 2", "2, 1", "T.A, 2 DESC, 1"}), paging());
    }
  }

  /// Its condition may or may not drop the rows that one side leaves unmatched.
  std::string outerJoined() {
    hazards_ = false;
    inView_ = true;
    const std::string where = condition(1) + pick({"", " AND N > 3", " AND N IS NULL", " OR N = 2"});
    inView_ = false;
    return fmt::format(
        "SELECT K, N FROM T {} JOIN (SELECT K, A FROM U) X (N, M) ON {} WHERE {} ORDER BY 1, 2",
        pick({"LEFT", "RIGHT", "FULL"}), pick({"K = N * 30.0", "A = M AND N < 9"}), where);
  }

  std::mt19937 random_;
  int nextKey_ = 1000;
  bool hazards_ = false;
  bool inView_ = false;
};
