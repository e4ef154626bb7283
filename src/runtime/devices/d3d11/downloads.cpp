#include "runtime/devices/d3d11/downloads.h"

namespace reamp::runtime::d3d11 {
namespace {

constexpr uint32_t kSmallPiece = 64 << 10;
constexpr uint32_t kLargePiece = 4 << 20;
constexpr size_t kMostIdle = 4; ///< Of each size.
// Enough for the bus to stay busy while the host empties one.
constexpr uint64_t kAwaitedInFlight = 3;
constexpr uint64_t kMostInFlight = 64;
// A command for each row costs more than so many needless bytes.
constexpr uint64_t kWidestCopiedGap = 4096;

} // namespace

void Downloads::add(const RawBuffer& from, char* to, const Transfer& transfer, Completion completion) {
  const uint64_t pitch = transfer.from.rowPitch;
  const bool keepsGaps =
      transfer.rows > 1 && pitch - transfer.width <= kWidestCopiedGap && pitch <= kLargePiece;
  const uint64_t mostBytes =
      keepsGaps ? std::min(kLargePiece / pitch, transfer.rows) * transfer.width : kLargePiece;
  const uint64_t inFlight = completion == Completion::Now ? kAwaitedInFlight : kMostInFlight;
  splitTransfer(transfer, mostBytes, [&](const Transfer& piece) {
    if (const uint64_t count = count_; count >= inFlight)
      deliver(count - inFlight + 1);
    addPiece(from, to, piece, keepsGaps);
  });
}

void Downloads::addPiece(const RawBuffer& from, char* to, const Transfer& piece, bool keepsGaps) {
  Transfer packing = piece.packing();
  Transfer unpacking = piece.unpacking();
  if (keepsGaps) {
    packing = {(piece.rows - 1) * piece.from.rowPitch + piece.width, 1, 1, piece.from, {}};
    unpacking.from.rowPitch = piece.from.rowPitch;
  }
  const uint32_t capacity = packing.bytes() <= kSmallPiece ? kSmallPiece : kLargePiece;

  std::lock_guard lock(context_);
  Piece fresh{takeStaging(capacity), capacity, to, unpacking,
              std::make_shared<Query>(context_, D3D11_QUERY_EVENT)};
  splitTransfer(packing, packing.width, [&](const Transfer& row) {
    const D3D11_BOX box = boxOf(row.from.offset, row.width);
    context_.commands().CopySubresourceRegion(fresh.staging.get(), 0, row.to.offset, 0, 0,
                                              from.handle().get(), 0, &box);
  });
  fresh.arrival->end();
  context_.commands().Flush();
  pending_.push_back(std::move(fresh));
  ++count_;
}

Com<ID3D11Buffer> Downloads::takeStaging(uint32_t capacity) {
  if (auto idle = idle_.extract(capacity))
    return std::move(idle.mapped());
  const D3D11_BUFFER_DESC request{
      .ByteWidth = capacity, .Usage = D3D11_USAGE_STAGING, .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
  Com<ID3D11Buffer> buffer;
  context_.check(context_.device()->CreateBuffer(&request, nullptr, buffer.put()), "allocate ", capacity,
                 " bytes for reading back");
  return buffer;
}

void Downloads::deliver(uint64_t count) {
  // Mapping would wait too, but with the lock held.
  for (std::shared_ptr<Query> awaited;; awaited->await(REAMP_WAIT_FOREVER)) {
    std::lock_guard lock(context_);
    if (!pending_.empty() && pending_.front().arrival == awaited)
      deliverOldest();
    if (count_ - pending_.size() >= count)
      return;
    awaited = pending_.front().arrival;
  }
}

void Downloads::deliverOldest() {
  Piece piece = std::move(pending_.front());
  pending_.pop_front();
  D3D11_MAPPED_SUBRESOURCE mapped{};
  context_.check(context_.commands().Map(piece.staging.get(), 0, D3D11_MAP_READ, 0, &mapped), "read back ",
                 piece.unpacking.bytes(), " bytes");
  copyOnHost(static_cast<const char*>(mapped.pData), piece.to, piece.unpacking);
  context_.commands().Unmap(piece.staging.get(), 0);
  if (idle_.count(piece.capacity) < kMostIdle)
    idle_.emplace(piece.capacity, std::move(piece.staging));
}

} // namespace reamp::runtime::d3d11
