#include <iostream>

#include <plumbline/database.hpp>

int main() {
  plumbline::Database database;
  plumbline::Session session(database);
  const plumbline::Result result = session.execute("VALUES DATE('2026-01-31') + 1 MONTH");
  std::cout << (result.failed() ? result.status.message : result.results[0].rows[0][0].value_or("NULL"))
            << '\n';
}
