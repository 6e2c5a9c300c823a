#include "catalog/names.hpp"

#include <algorithm>
#include <utility>

#include "types/languages.hpp"

namespace plumbline::engine {

void NameContext::setSchema(const std::string& schema) {
  creationSchema = schema;
  searchSchemas.assign(1, schema);
  searchesLibraryList = schema == libraryListWord;
}

void NameContext::setPath(std::vector<std::string> written) {
  path = std::move(written);
  writtenPath.clear();
  if (std::find(path.begin(), path.end(), libraryListWord) != path.end()) writtenPath = path;
}

void NameContext::followLibraryList(std::span<const std::string> libraries) {
  if (searchesLibraryList) searchSchemas.assign(libraries.begin(), libraries.end());
  if (writtenPath.empty()) return;
  path = writtenPath;
  const auto word = path.erase(std::find(path.begin(), path.end(), libraryListWord));
  path.insert(word, libraries.begin(), libraries.end());
}

const SortWeights* NameContext::sortWeights() const {
  return sortSequence == SortSequence::Hex ? nullptr : SortWeights::of(sortSequence, *language);
}

}  // namespace plumbline::engine
