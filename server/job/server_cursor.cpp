// Opening a statement's cursor, and sending its rows in blocks.
#include <algorithm>
#include <utility>

#include "job/attributes.hpp"
#include "job/observation.hpp"
#include "job/server_statement.hpp"

namespace plumbline::server {
namespace {

constexpr std::size_t mostBlockRows = 32'767;
constexpr std::size_t mostBlockBytes = std::size_t{16} << 20;
/// With ErrorClass::Cursor: no row follows those in this reply.
constexpr int lastRowsAndClosed = 700;
constexpr int lastRows = 701;

Refusal cursorNotOpen() { return {-501, "24501", "the cursor is not open"}; }

}  // namespace

void ServerStatement::open(const Layout* descriptor) {
  if (prepared().kind() == StatementKind::Call) return openNextResultSet();
  openQuery(descriptor);
  // A driver opens `SELECT ... FROM NEW TABLE (INSERT ...)` this way, and takes its update count from here.
  ResultCursor* cursor = current();
  if (cursor == nullptr || scrolling_ != Scrolling::ScrollInsensitive) return;
  if (cursor->fetch(1, FetchFrom::Last).size() != 0) job_.reply.outcome.rowCount = cursor->position();
  cursor->fetch(0, FetchFrom::Before);
}

void ServerStatement::openAndFetch(const Layout* descriptor) {
  openQuery(descriptor);
  if (ResultCursor* cursor = current()) sendRows(*cursor, gatherRows(*cursor, FetchFrom::Next, 0));
}

void ServerStatement::fetch(const ExpectedBlock& expected) {
  ResultCursor* cursor = current();
  if (cursor == nullptr) throw cursorNotOpen();
  if (deferred_) return report(*std::exchange(deferred_, std::nullopt));
  FetchFrom from = FetchFrom::Next;
  std::int64_t distance = 0;
  if (std::optional<Reader> direction = job_.request.find(0x380E)) {
    // The protocol numbers these as FetchFrom does.
    const std::uint16_t number = direction->u16();
    if (number > static_cast<int>(FetchFrom::Absolute)) throw ProtocolFault("a fetch has no such direction");
    from = static_cast<FetchFrom>(number);
    if (from >= FetchFrom::Relative) distance = direction->number<std::int32_t>();
  }
  if (timeLimit_) job_.interrupter.limitTo(*timeLimit_);
  const bool isEncoded = expected.isEncoded && expected.statement == this && from == FetchFrom::Next &&
                         expected.shape == askedShape(*cursor);
  if (!isEncoded) return sendRows(*cursor, gatherRows(*cursor, from, distance));
  RowBlock end = cursor->fetch(job_.encoder.rows());
  if (end.size() == 0) job_.encoder.start(columns_, false, rowLocators_);
  sendRows(*cursor, std::move(end));
}

void ServerStatement::encodeAhead(const BlockShape& shape) {
  job_.encoder.start(columns_, shape.mayVary, rowLocators_);
  job_.encoder.add(current()->peek(shape.mostRows), shape.mostBytes);
  job_.expected.isEncoded = job_.encoder.rows() > 0;
}

void ServerStatement::close() {
  if (ResultCursor* cursor = current(); cursor != nullptr && cursor->isOpen()) cursor->close();
}

void ServerStatement::endTransaction(bool holds) {
  if (closesAtCommit_) close();
  const ResultCursor* cursor = current();
  if (!holds && (cursor == nullptr || !cursor->isOpen())) job_.locators.remove(rowLocators_);
}

void ServerStatement::openQuery(const Layout* descriptor) {
  const Request& request = job_.request;
  if (prepared().kind() != StatementKind::Query) throw Refusal(-517, "07005", "the statement is not a query");
  readParameters(descriptor);
  const std::uint16_t scrolling = request.number<std::uint16_t>(0x380D).value_or(0);
  if (scrolling > static_cast<int>(Scrolling::ForwardInsensitive))
    throw ProtocolFault("no cursor scrolls so");
  scrolling_ = static_cast<Scrolling>(scrolling);
  const std::optional<std::uint8_t> hold = request.number<std::uint8_t>(0x3830);
  closesAtCommit_ = hold && hold != ebcdicYes;
  const bool asksToUpdate = request.number<std::uint8_t>(0x3809).value_or(readOnlyAccess) != readOnlyAccess;
  if (!run({.name = cursorName_,
            .scroll = scrolling_ >= Scrolling::Scroll && scrolling_ <= Scrolling::ScrollSensitive,
            .hold = hold == ebcdicYes,
            .update = asksToUpdate && mayUpdate_}))
    return;

  // Columns that `*` has gained are left out, since the client knows nothing of them.
  ResultCursor& cursor = prepared().cursors().front();
  const std::vector<FieldInfo>& columns = cursor.columns();
  if (std::ranges::mismatch(columnTypes_, columns, {}, {}, &FieldInfo::type).in1 != columnTypes_.end()) {
    cursor.close();
    throw changedSincePrepared();
  }
  opened_ = 1;
  // '4' lets the client read, update and delete; '1' only read.
  if (asksToUpdate) job_.reply.outcome.cursorAbility = cursor.options().update ? '\xF4' : '\xF1';
  addCursorAttributes(cursor.options());
}

void ServerStatement::openNextResultSet() {
  if (opened_ >= prepared().cursors().size()) throw cursorNotOpen();
  const ResultCursor& cursor = prepared().cursors()[opened_++];
  deferred_.reset();
  closesAtCommit_ = false;
  describeColumns(cursor.columns());
  addCursorAttributes(cursor.options());
}

ResultCursor* ServerStatement::current() {
  return opened_ == 0 ? nullptr : &prepared().cursors()[opened_ - 1];
}

void ServerStatement::describeColumns(const std::vector<FieldInfo>& columns) {
  columns_ = layOutColumns(columns, job_.formats);
  columnTypes_.clear();
  for (const FieldInfo& column : columns) columnTypes_.push_back(column.type);
  job_.reply.add(bits::columns, 0x3812,
                 [&](Writer& out) { writeDescription(out, columns, columns_, job_.formats, columnNames_); });
  job_.reply.add(bits::columnOrigins, 0x3811,
                 [&](Writer& out) { writeOrigins(out, columns, job_.formats.ccsid); });
}

void ServerStatement::addCursorAttributes(const CursorOptions& options) {
  const bool isInsensitive =
      scrolling_ == Scrolling::ScrollInsensitive || scrolling_ == Scrolling::ForwardInsensitive;
  job_.reply.add(bits::cursorAttributes, 0x3814, [&](Writer& out) {
    for (const bool flag : {options.hold, options.scroll, options.update, isInsensitive})
      out.u8(flag ? ebcdicOne : ebcdicZero);
    out.u8(ebcdicZero + commitLevelOf(job_.isolation)).fill(5);
  });
}

void ServerStatement::sendRows(ResultCursor& cursor, RowBlock end) {
  Reply& reply = job_.reply;
  const RowEncoder& encoder = job_.encoder;
  Outcome& outcome = reply.outcome;
  if (end.status.isError() || (end.status.sqlcode != 0 && outcome.returnCode == 0)) {
    report(std::move(end.status));
  } else if (end.status.sqlcode != 0) {
    // The SQLCA keeps the warning that came of opening.
    outcome.returnCode = end.status.sqlcode;
  }
  if (encoder.rows() == 0) return;
  outcome.rowCount = static_cast<std::int64_t>(encoder.rows());
  reply.add(bits::rows, 0x380E, [&](Writer& out) { encoder.write(out); });
  if (encoder.varies()) reply.noteVaryingRows();

  // A client that may scroll or update needs the cursor to stay where it thinks that it is.
  if (cursor.options().scroll || cursor.options().update) return;
  if (!end.isLast) {
    // Encoding a locator makes one, and an observer is told only of what was asked for.
    const bool hasLocators = std::ranges::count(columns_.fields, Encoding::Locator, &WireField::encoding) > 0;
    if (!hasLocators && !job_.observer && !deferred_) job_.expected = {this, askedShape(cursor)};
    return;
  }
  const bool closes = job_.closesAtEnd && prepared().kind() == StatementKind::Query && rowLocators_.empty();
  if (closes) cursor.close();
  outcome.errorClass = ErrorClass::Cursor;
  outcome.returnCode = closes ? lastRowsAndClosed : lastRows;
}

/// A client asks for so many rows, or for as many as fill its buffer.
BlockShape ServerStatement::askedShape(const ResultCursor& cursor) const {
  const Request& request = job_.request;
  const std::optional<std::uint32_t> buffer = request.number<std::uint32_t>(0x3834);
  const std::size_t rows = request.number<std::uint32_t>(0x380C).value_or(buffer ? mostBlockRows : 1);
  const bool goesByRow = cursor.options().update || scrolling_ == Scrolling::ScrollSensitive ||
                         scrolling_ == Scrolling::ForwardSensitive;
  return {goesByRow ? 1 : std::clamp<std::size_t>(rows, 1, mostBlockRows),
          std::min<std::size_t>(buffer.value_or(mostBlockBytes), mostBlockBytes),
          request.number<std::uint8_t>(0x3833) == ebcdicYes};
}

RowBlock ServerStatement::gatherRows(ResultCursor& cursor, FetchFrom from, std::int64_t distance) {
  const auto [mostRows, mostBytes, mayVary] = askedShape(cursor);
  RowEncoder& encoder = job_.encoder;
  encoder.start(columns_, mayVary, rowLocators_);
  std::vector<Row> seen;
  for (FetchFrom next = from;; next = FetchFrom::Next) {
    const std::size_t fitting = (mostBytes - encoder.bytes()) / (columns_.rowBytes + 1) + 1;
    const std::size_t asked = std::min(mostRows - encoder.rows(), fitting);
    RowBlock block = cursor.fetch(asked, next, distance);
    encoder.add(block);
    if (job_.observer) appendRows(block, columns_.fields.size(), seen);
    if (block.size() == 0 && encoder.rows() != 0) {
      if (block.status.isError()) deferred_ = block.status;
      block.status = {};
    }
    if (block.size() == asked && !block.isLast && encoder.rows() < mostRows && encoder.bytes() < mostBytes)
      continue;
    if (job_.observer)
      job_.observer->fetched({observedAs_, opened_ - 1, from, distance, std::move(seen), block.status,
                              block.isLast, isInterruption(block.status)});
    return block;
  }
}

}  // namespace plumbline::server
