// The special registers that hold text, and the naming that follows from them.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/names.hpp"

namespace plumbline::engine {

class Registers {
 public:
  Registers(std::string user, Naming naming);

  std::string text(std::string_view name) const;
  /// As Environment::setRegister.
  void set(const std::string& name, std::span<const std::string> values);
  NameContext names() const;

 private:
  std::string defaultSchema() const;
  std::vector<std::string> systemPath() const;
  std::vector<std::string> defaultPath() const;
  std::vector<std::string> libraryList() const;
  void setPath(std::span<const std::string> values);

  std::string user_;
  Naming naming_;
  /// The schema, and any entry of the path, may be `*LIBL`.
  std::string schema_;
  std::vector<std::string> path_;
  /// Those that have been set, among the registers that only hold their value.
  std::map<std::string, std::string, std::less<>> others_;
};

}  // namespace plumbline::engine
